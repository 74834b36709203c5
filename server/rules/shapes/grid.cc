#include "rules/shapes/grid.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace stonecutter::rules::shapes {
namespace {

constexpr std::uint64_t kAllCells = ~std::uint64_t{0};

std::size_t clamp_to_grid(Int index) {
  return static_cast<std::size_t>(std::clamp<Int>(index, 0, kGridSize));
}

}  // namespace

Grid::Grid(const Polygon& goal)
    : cell_size_(ceil_div(radius(goal), kGoalRadiusInCells)), goal_(cells_of(goal)) {}

// Each edge flips the cells to its right in the rows that it crosses. Lengths are doubled and
// measured from the first cell's centre, which puts the centre of cell i at i * pitch.
Grid::Cells Grid::cells_of(const Polygon& polygon) const {
  const Int pitch = 2 * cell_size_;
  const Int shift = (kGridSize - 1) * cell_size_;
  Cells cells{};
  for_each_edge(polygon, [&](Vec from, Vec to) {
    if (from.y > to.y) std::swap(from, to);
    const Vec low = (from * 2) + Vec{shift, shift};
    const Vec run = (to - from) * 2;
    const std::size_t end = clamp_to_grid(ceil_div(low.y + run.y, pitch));
    for (std::size_t row = clamp_to_grid(ceil_div(low.y, pitch)); row < end; ++row) {
      const Int rise = (static_cast<Int>(row) * pitch) - low.y;
      const std::size_t column =
          clamp_to_grid(ceil_div((low.x * run.y) + (rise * run.x), pitch * run.y));
      std::uint64_t flipped = kAllCells << (column % 64);
      for (std::size_t word = column / 64; word < kWords; ++word) {
        cells[row][word] ^= std::exchange(flipped, kAllCells);
      }
    }
  });
  return cells;
}

// Taken from the area, because a piece can be tens of thousands of cells across.
Int Grid::cells_off_grid(const Polygon& piece, const Cells& on_grid) const {
  const Int edge = cell_size_ * kGridSize / 2;
  const auto off_grid = [&](Vec v) { return magnitude(v.x) > edge || magnitude(v.y) > edge; };
  if (std::ranges::none_of(piece, off_grid)) return 0;
  Int cells = round_div(doubled_area(piece), 2 * cell_size_ * cell_size_);
  for (const Row& row : on_grid) {
    for (const std::uint64_t word : row) cells -= std::popcount(word);
  }
  return std::max<Int>(cells, 0);
}

Int Grid::difference(const Polygon& piece) const {
  const Cells own = cells_of(piece);
  // An index off the grid, on either side, counts as all differences.
  const auto differing = [&](std::size_t row, std::size_t word) {
    return row < own.size() && word < kWords ? own[row][word] ^ goal_[row][word] : kAllCells;
  };
  Int in_either = cells_off_grid(piece, own);
  Int halves = 2 * in_either;
  for (std::size_t row = 0; row < own.size(); ++row) {
    for (std::size_t word = 0; word < kWords; ++word) {
      const std::uint64_t covered = own[row][word] | goal_[row][word];
      if (covered == 0) continue;
      const std::uint64_t here = differing(row, word);
      const std::uint64_t left = (here << 1) | (differing(row, word - 1) >> 63);
      const std::uint64_t right = (here >> 1) | (differing(row, word + 1) << 63);
      const std::uint64_t inner =
          here & left & right & differing(row - 1, word) & differing(row + 1, word);
      in_either += std::popcount(covered);
      halves += std::popcount(here) + std::popcount(inner);
    }
  }
  return in_either == 0 ? 1'000 : ceil_div(500 * halves, in_either);
}

}  // namespace stonecutter::rules::shapes
