#pragma once

#include <array>
#include <cstdint>

#include "games/shapes/rules/polygon.h"

namespace stonecutter::shapes {

inline constexpr Int kGridSize = 256;

// The cells of the grid that are in a polygon, a bit for each.
class Cells {
 public:
  // Columns are dealt out to the words in turn, so the cells beside those of one word are the same
  // bits of the words beside it.
  static constexpr std::size_t kWords = kGridSize / 64;
  using Row = std::array<std::uint64_t, kWords>;

  // The polygon is no larger than a level's can be made by turning and scaling it.
  Cells(const Polygon& polygon, Int cell_size);

  [[nodiscard]] const Row& row(std::size_t index) const { return rows_[index]; }
  [[nodiscard]] bool holds(std::size_t column, std::size_t row) const {
    return ((rows_[row][column % kWords] >> (column / kWords)) & 1) != 0;
  }

  // Rows before the first, and from the end on, are empty.
  [[nodiscard]] std::size_t first_row() const { return first_row_; }
  [[nodiscard]] std::size_t end_row() const { return end_row_; }

 private:
  alignas(sizeof(Row)) std::array<Row, kGridSize> rows_{};
  std::size_t first_row_ = kGridSize;
  std::size_t end_row_ = 0;
};

}  // namespace stonecutter::shapes
