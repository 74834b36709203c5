#include "bench/engine/geos_judge.h"

#include <utility>

#include "levels/plane.h"
#include "support/geos_geometry.h"

namespace stonecutter::bench {
namespace {

using levels::Point;
using levels::point_of;
using namespace test::geos;

// The side of the line that holds the origin, or the other, as far out as any piece reaches.
Geometry side_of(Point a, Point b, bool with_origin) {
  constexpr double kFar = 4.0 * shapes::kMaxLineCoordinate;
  const Point along = (b - a) * (kFar / levels::length(b - a));
  const bool left = (levels::cross(along, -a) > 0) == with_origin;
  const Point aside = along * Point(0, left ? 1 : -1);
  return geometry_of(std::vector{a - along, a + along, a + along + aside, a - along + aside});
}

// The piece's centre is the origin, so the largest part is nearly always on that side. The other is
// only cut out when enough is left over for it to matter.
Geometry largest_part(const Geometry& piece, const shapes::Line& line) {
  Geometry largest;
  double most = 0;
  double left_over = area(piece.get());
  for (const bool with_origin : {true, false}) {
    if (left_over <= most) break;
    const Geometry side = side_of(point_of(line.a), point_of(line.b), with_origin);
    const Geometry parts(GEOSIntersection_r(context(), piece.get(), side.get()));
    for (int i = 0; i < GEOSGetNumGeometries_r(context(), parts.get()); ++i) {
      const GEOSGeometry* part = GEOSGetGeometryN_r(context(), parts.get(), i);
      const double own = area(part);
      left_over -= own;
      if (own <= most) continue;
      most = own;
      largest.reset(GEOSGeom_clone_r(context(), part));
    }
  }
  return largest;
}

Point centre_of(const Geometry& piece) {
  const Geometry centre(GEOSGetCentroid_r(context(), piece.get()));
  double x = 0;
  double y = 0;
  GEOSGeomGetX_r(context(), centre.get(), &x);
  GEOSGeomGetY_r(context(), centre.get(), &y);
  return {x, y};
}

// Takes each point p to `turn * p + shift`.
Geometry moved(const Geometry& piece, Point turn, Point shift) {
  std::pair motion(turn, shift);
  const auto move = [](double* x, double* y, void* data) {
    const auto& [factor, term] = *static_cast<decltype(motion)*>(data);
    const Point point = (factor * Point(*x, *y)) + term;
    *x = point.real();
    *y = point.imag();
    return 1;
  };
  return Geometry(GEOSGeom_transformXY_r(context(), piece.get(), move, &motion));
}

}  // namespace

GeosVerdict judge_with_geos(const shapes::ShapesPuzzle& level, const shapes::Cuts& cuts) {
  Geometry piece = geometry_of(level.start);
  for (const shapes::Line& line : cuts.lines) {
    const Geometry largest = largest_part(piece, line);
    piece = moved(largest, 1, -centre_of(largest));
  }
  const Point turn = std::polar(levels::real_of(cuts.scale) / shapes::kUnitScale,
                                levels::real_of(cuts.rotation) / 10 * levels::kDegree);
  const Geometry placed = moved(piece, turn, 0);
  const Geometry goal = geometry_of(level.goal);
  const Geometry overlap(GEOSIntersection_r(context(), placed.get(), goal.get()));
  const double shared = area(overlap.get());
  return {area(piece.get()), 1 - (shared / (area(placed.get()) + area(goal.get()) - shared))};
}

}  // namespace stonecutter::bench
