#pragma once

#include "games/shapes/rules/cells.h"

namespace stonecutter::shapes {

inline constexpr Int kGoalRadiusInCells = 80;

// What the comparison of a piece with a goal counts.
struct CellDifference {
  Int halves = 0;  // One for each edge cell, and two for each other cell that differs.
  Int in_either = 0;

  // In thousandths, rounded up: 0 is a match and 1,000 is nothing in common.
  [[nodiscard]] Int difference() const {
    return in_either == 0 ? 1'000 : ceil_div(500 * halves, in_either);
  }

  friend bool operator==(const CellDifference&, const CellDifference&) = default;
};

// A goal laid on the grid, ready to be compared with any number of pieces. It counts a row at a
// time what plain_grid.h counts cell by cell.
class Grid {
 public:
  explicit Grid(const Polygon& goal);

  [[nodiscard]] CellDifference tally(const Polygon& piece) const;
  [[nodiscard]] Int difference(const Polygon& piece) const { return tally(piece).difference(); }

  [[nodiscard]] Int cell_size() const { return cell_size_; }

 private:
  [[nodiscard]] Int cells_off_grid(const Polygon& piece, const Cells& on_grid) const;

  Int cell_size_;
  Cells goal_;
};

}  // namespace stonecutter::shapes
