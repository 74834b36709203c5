#pragma once

#include <array>

#include "games/shapes/rules/puzzle.h"

namespace stonecutter::shapes {

// How a piece is best turned and scaled onto the goal, and how well it then seems to match.
struct Fit {
  double difference = 0;  // About the area in just one of them, over the area in either.
  double rotation = 0;    // In radians.
  double scale = 1;
};

// Compares pieces with a level's goal by how much area lies in each direction from the centre.
// That is rough, but it tries every rotation for a fraction of the cost of one grid.
class Silhouette {
 public:
  explicit Silhouette(const ShapesPuzzle& level);

  [[nodiscard]] Fit fit(const Polygon& piece) const;

 private:
  static constexpr std::size_t kRays = 64;
  using Sectors = std::array<float, kRays>;

  static Sectors sectors_of(const Polygon& polygon);

  std::array<float, 2 * kRays> goal_{};  // Twice round, so that a rotation is an offset.
  double goal_area_;
  bool rotate_;
  bool scale_;
};

}  // namespace stonecutter::shapes
