#include "games/shapes/rules/plain_grid.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace stonecutter::shapes {
namespace {

using CellSet = std::bitset<kGridSize * kGridSize>;

std::size_t index_of_cell(Int column, Int row) {
  return static_cast<std::size_t>((row * kGridSize) + column);
}

void for_each_cell(const auto& visit) {
  for (Int row = 0; row < kGridSize; ++row) {
    for (Int column = 0; column < kGridSize; ++column) visit(column, row);
  }
}

CellSet cells_in(const Polygon& polygon, Int cell_size) {
  CellSet cells;
  for_each_cell([&](Int column, Int row) {
    cells[index_of_cell(column, row)] = cell_is_in(polygon, cell_size, column, row);
  });
  return cells;
}

Int cells_beyond_grid(const Polygon& piece, Int cell_size, Int cells_on_grid) {
  const auto beyond = [&](Vec v) {
    return std::max(magnitude(v.x), magnitude(v.y)) > cell_size * kGridSize / 2;
  };
  if (std::ranges::none_of(piece, beyond)) return 0;
  const Int cells = round_div(doubled_area(piece), 2 * cell_size * cell_size);
  return std::max<Int>(cells - cells_on_grid, 0);
}

}  // namespace

// Lengths are doubled, so that a centre is a whole number.
bool cell_is_in(const Polygon& polygon, Int cell_size, Int column, Int row) {
  const Vec centre = Vec{(2 * column) + 1 - kGridSize, (2 * row) + 1 - kGridSize} * cell_size;
  bool inside = false;
  for_each_edge(polygon, [&](Vec low, Vec high) {
    if (low.y > high.y) std::swap(low, high);
    const bool level_with_centre = 2 * low.y <= centre.y && centre.y < 2 * high.y;
    if (level_with_centre && cross(high - low, centre - (low * 2)) <= 0) inside = !inside;
  });
  return inside;
}

CellDifference plain_tally(const Polygon& piece, const Polygon& goal) {
  const Int cell_size = ceil_div(radius(goal), kGoalRadiusInCells);
  const CellSet in_piece = cells_in(piece, cell_size);
  const CellSet in_goal = cells_in(goal, cell_size);
  const auto agrees = [&](Int column, Int row) {
    const bool on_grid = std::min(column, row) >= 0 && std::max(column, row) < kGridSize;
    return on_grid && in_piece[index_of_cell(column, row)] == in_goal[index_of_cell(column, row)];
  };

  const Int off = cells_beyond_grid(piece, cell_size, static_cast<Int>(in_piece.count()));
  CellDifference tally{2 * off, static_cast<Int>((in_piece | in_goal).count()) + off};
  for_each_cell([&](Int column, Int row) {
    if (agrees(column, row)) return;
    const bool edge_cell = agrees(column - 1, row) || agrees(column + 1, row) ||
                           agrees(column, row - 1) || agrees(column, row + 1);
    tally.halves += edge_cell ? 1 : 2;
  });
  return tally;
}

}  // namespace stonecutter::shapes
