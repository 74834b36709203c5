#pragma once

#include <vector>

#include "games/shapes/rules/constants.h"
#include "rules/math/vec.h"

namespace stonecutter::shapes {

// Vertices in order; the last joins the first.
using Polygon = std::vector<Vec>;

// Calls `visit(from, to)` for each edge, the closing one first.
template <typename Visit>
void for_each_edge(const Polygon& polygon, const Visit& visit) {
  if (polygon.empty()) return;
  Vec from = polygon.back();
  for (const Vec to : polygon) {
    visit(from, to);
    from = to;
  }
}

// Twice the area: positive when the vertices run anticlockwise.
Int doubled_area(const Polygon& polygon);

// The area centroid, rounded. The area must be positive.
Vec centroid(const Polygon& polygon);

// The distance from the origin to the farthest vertex, rounded down.
Int radius(const Polygon& polygon);

// Whether edges meet only at the vertices that they share, and there are at least three.
bool is_simple(const Polygon& polygon);

// Drops repeated vertices and those in the middle of a straight side, and starts at the least.
void simplify(Polygon& polygon);

void move_origin_to(Vec origin, Polygon& polygon);

// Turned by tenths of a degree and scaled by thousandths, about the origin.
Polygon transformed(Polygon polygon, Int rotation, Int scale);

}  // namespace stonecutter::shapes
