#include "games/shapes/rules/puzzle.h"

#include <algorithm>
#include <string>

namespace stonecutter::shapes {
namespace {

bool within(const Polygon& polygon, Int limit) {
  return std::ranges::all_of(
      polygon, [&](Vec v) { return magnitude(v.x) <= limit && magnitude(v.y) <= limit; });
}

Fault too_large() {
  return {"", "is too large: once centred, every coordinate must be within " +
                  std::to_string(kMaxCoordinate) + " of zero"};
}

}  // namespace

Check tidy(Polygon& polygon) {
  if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
  if (polygon.size() < 3 || polygon.size() > kMaxLevelVertices) {
    return Fault{"", "must have 3 to " + std::to_string(kMaxLevelVertices) + " vertices, not " +
                         std::to_string(polygon.size())};
  }
  // It may lie anywhere in the 32-bit plane, so bring it near before multiplying.
  move_origin_to(polygon.front(), polygon);
  if (!within(polygon, 2 * kMaxCoordinate)) return too_large();
  if (doubled_area(polygon) < 0) std::ranges::reverse(polygon);
  simplify(polygon);
  if (!is_simple(polygon)) {
    return Fault{"", "is not a simple polygon: its edges must not cross, touch or double back"};
  }
  move_origin_to(centroid(polygon), polygon);
  if (!within(polygon, kMaxCoordinate)) return too_large();
  if (radius(polygon) < kMinRadius || doubled_area(polygon) < 2 * kMinArea) {
    return Fault{"", "is too small: its farthest vertex must be at least " +
                         std::to_string(kMinRadius) + " from its centre, and its area at least " +
                         std::to_string(kMinArea)};
  }
  return std::nullopt;
}

Check tidy(ShapesPuzzle& level) {
  if (auto fault = tidy(level.start)) return fault->within("start");
  if (auto fault = tidy(level.goal)) return fault->within("goal");
  return check_range("par", level.par, 0, kMaxCuts);
}

}  // namespace stonecutter::shapes
