#include "games/shapes/rules/cells.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace stonecutter::shapes {
namespace {

// A bound on coordinates, on an edge's extent and on the grid's: a diagonal at the largest scale.
constexpr Int kWidest = 3 * kMaxCoordinate * kMaxScale / kUnitScale;

// An edge is followed in fixed point, rounding down, which loses under one unit a row. A crossing
// that is past a cell's centre is past it by 1 / (pitch * rise) of a cell or more, and an edge has
// 2 * rise / pitch rows, so the loss never takes a crossing back to a centre.
constexpr int kFractionBits = 40;
constexpr Int kWholeCell = Int{1} << kFractionBits;
static_assert(((2 * kWidest) + (2 * kWidest / kGridSize)) * kWidest < kWholeCell,
              "following an edge must be exact");
static_assert(6 * kWidest < std::numeric_limits<Int>::max() / kWholeCell,
              "a place on an edge must fit 64 bits");

// For each column, the cells from that one on.
alignas(sizeof(Cells::Row)) constexpr auto kCellsFrom = [] {
  std::array<Cells::Row, kGridSize + 1> rows{};
  for (std::size_t column = kGridSize; column-- > 0;) {
    rows[column] = rows[column + 1];
    rows[column][column % Cells::kWords] |= std::uint64_t{1} << (column / Cells::kWords);
  }
  return rows;
}();

std::size_t clamp_to_grid(Int index) {
  return static_cast<std::size_t>(std::clamp<Int>(index, 0, kGridSize));
}

}  // namespace

// Each edge flips the cells to its right in the rows that it crosses. Lengths are doubled and
// measured from the first cell's centre, which puts the centre of cell i at i * pitch.
Cells::Cells(const Polygon& polygon, Int cell_size) {
  const Int pitch = 2 * cell_size;
  const Int shift = (kGridSize - 1) * cell_size;
  for_each_edge(polygon, [&](Vec from, Vec to) {
    if (from.y > to.y) std::swap(from, to);
    const Vec low = (from * 2) + Vec{shift, shift};
    const std::size_t first = clamp_to_grid(ceil_div(low.y, pitch));
    const std::size_t end = clamp_to_grid(ceil_div((2 * to.y) + shift, pitch));
    if (first == end) return;
    first_row_ = std::min(first_row_, first);
    end_row_ = std::max(end_row_, end);

    const Int slope = floor_div((to.x - from.x) * kWholeCell, to.y - from.y);
    const Int climb = (static_cast<Int>(first) * pitch) - low.y;
    // All but a unit of a cell is added, so that the shift below rounds up.
    Int place = floor_div((low.x * kWholeCell) + (climb * slope), pitch) + kWholeCell - 1;
    for (std::size_t row = first; row < end; ++row, place += slope) {
      const Row flipped = kCellsFrom[clamp_to_grid(place >> kFractionBits)];
      for (std::size_t word = 0; word < kWords; ++word) rows_[row][word] ^= flipped[word];
    }
  });
}

}  // namespace stonecutter::shapes
