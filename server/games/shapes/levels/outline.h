#pragma once

#include <vector>

#include "games/shapes/rules/polygon.h"
#include "levels/plane.h"

namespace stonecutter::shapes {

using namespace levels;

// A polygon in floating point, anticlockwise.
using Outline = std::vector<Point>;

Outline outline_of(const Polygon& polygon);
double area(const Outline& outline);
double perimeter(const Outline& outline);
Outline convex_hull(Outline points);

// A vertex with the edges that arrive at it and leave it.
struct Corner {
  Point place;
  Point in;
  Point out;

  // In radians: positive where the outline is convex.
  [[nodiscard]] double turn() const { return std::arg(out / in); }
};

std::vector<Corner> corners_of(const Outline& outline);

// The points p with dot(p, normal) <= offset. The normal has length 1.
struct HalfPlane {
  Point normal;
  double offset = 0;
};

// Separate pieces stay joined along the line, which leaves the area right.
Outline clipped(const Outline& outline, const HalfPlane& kept);
// The area of `clipped`, without building it.
double area_within(const Outline& outline, const HalfPlane& kept);

}  // namespace stonecutter::shapes
