#include "games/shapes/rules/grid.h"

#include <algorithm>
#include <array>
#include <bit>

namespace stonecutter::shapes {
namespace {

using Row = Cells::Row;
static_assert(Cells::kWords == 4, "rows are written out word by word");

constexpr std::uint64_t kAllCells = ~std::uint64_t{0};

// The left or the right neighbour of each cell. Off the grid, it is set.
Row left_of(const Row& row) { return {(row[3] << 1) | 1, row[0], row[1], row[2]}; }
Row right_of(const Row& row) { return {row[1], row[2], row[3], ~(~row[0] >> 1)}; }

// A count is kept for each word, which lets the compiler count a row's bits in vector registers:
// plain x86-64 has no instruction for it.
class CellCount {
 public:
  void add(std::size_t word, std::uint64_t cells) { counts_[word] += std::popcount(cells); }
  [[nodiscard]] Int total() const { return counts_[0] + counts_[1] + counts_[2] + counts_[3]; }

 private:
  std::array<Int, Cells::kWords> counts_{};
};

}  // namespace

Grid::Grid(const Polygon& goal)
    : cell_size_(ceil_div(radius(goal), kGoalRadiusInCells)), goal_(goal, cell_size_) {}

// Taken from the area, because a piece can be tens of thousands of cells across.
Int Grid::cells_off_grid(const Polygon& piece, const Cells& on_grid) const {
  const Int edge = cell_size_ * kGridSize / 2;
  const auto off_grid = [&](Vec v) { return magnitude(v.x) > edge || magnitude(v.y) > edge; };
  if (std::ranges::none_of(piece, off_grid)) return 0;
  Int cells = round_div(doubled_area(piece), 2 * cell_size_ * cell_size_);
  for (std::size_t row = on_grid.first_row(); row < on_grid.end_row(); ++row) {
    for (const std::uint64_t word : on_grid.row(row)) cells -= std::popcount(word);
  }
  return std::max<Int>(cells, 0);
}

CellDifference Grid::tally(const Polygon& piece) const {
  const Cells own(piece, cell_size_);
  // What is off the grid counts as differing, so it makes no cell an edge cell.
  const auto differing = [&](std::size_t row) {
    Row cells{kAllCells, kAllCells, kAllCells, kAllCells};
    if (row >= kGridSize) return cells;
    for (std::size_t word = 0; word < Cells::kWords; ++word) {
      cells[word] = own.row(row)[word] ^ goal_.row(row)[word];
    }
    return cells;
  };
  const std::size_t first = std::min(own.first_row(), goal_.first_row());
  const std::size_t end = std::max(own.end_row(), goal_.end_row());
  CellCount in_either;
  CellCount halves;
  Row below = differing(first - 1);
  Row here = differing(first);
  for (std::size_t row = first; row < end; ++row) {
    const Row above = differing(row + 1);
    const Row left = left_of(here);
    const Row right = right_of(here);
    for (std::size_t word = 0; word < Cells::kWords; ++word) {
      in_either.add(word, here[word] | goal_.row(row)[word]);
      halves.add(word, here[word]);
      halves.add(word, here[word] & left[word] & right[word] & below[word] & above[word]);
    }
    below = here;
    here = above;
  }
  const Int off = cells_off_grid(piece, own);
  return {halves.total() + (2 * off), in_either.total() + off};
}

}  // namespace stonecutter::shapes
