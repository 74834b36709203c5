#pragma once

#include <array>
#include <cstdint>

#include "rules/shapes/polygon.h"

namespace stonecutter::rules::shapes {

inline constexpr Int kGridSize = 256;
inline constexpr Int kGoalRadiusInCells = 80;

// A goal laid on the grid, ready to be compared with any number of pieces.
class Grid {
 public:
  explicit Grid(const Polygon& goal);

  // In thousandths, rounded up: 0 is a match and 1,000 is nothing in common.
  [[nodiscard]] Int difference(const Polygon& piece) const;

  [[nodiscard]] Int cell_size() const { return cell_size_; }

 private:
  static constexpr std::size_t kWords = kGridSize / 64;
  using Row = std::array<std::uint64_t, kWords>;
  using Cells = std::array<Row, kGridSize>;

  [[nodiscard]] Cells cells_of(const Polygon& polygon) const;
  [[nodiscard]] Int cells_off_grid(const Polygon& piece, const Cells& on_grid) const;

  Int cell_size_;
  Cells goal_;
};

}  // namespace stonecutter::rules::shapes
