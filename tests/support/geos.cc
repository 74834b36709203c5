#include "support/geos.h"

#include <algorithm>
#include <functional>

#include "games/shapes/rules/cells.h"
#include "support/geos_geometry.h"

namespace stonecutter::test::geos {

using rules::Int;
using rules::Vec;
using shapes::Polygon;

bool is_valid(const Polygon& polygon) {
  return GEOSisValid_r(context(), geometry_of(polygon).get()) == 1;
}

std::vector<double> piece_areas(const Polygon& polygon, const shapes::Line& line) {
  const Vec along = line.b - line.a;
  const Vec far = along * (2'000'000 / (rules::magnitude(along.x) + rules::magnitude(along.y)));
  const Geometry whole = geometry_of(polygon);
  std::vector<double> areas;
  for (const Vec aside : {Vec{-far.y, far.x}, Vec{far.y, -far.x}}) {
    const Geometry half = geometry_of(
        Polygon{line.a - far, line.a + far, line.a + far + aside, line.a - far + aside});
    const Geometry parts(GEOSIntersection_r(context(), whole.get(), half.get()));
    for (int i = 0; i < GEOSGetNumGeometries_r(context(), parts.get()); ++i) {
      const double part = area(GEOSGetGeometryN_r(context(), parts.get(), i));
      if (part > 0) areas.push_back(part);
    }
  }
  std::ranges::sort(areas, std::greater());
  return areas;
}

double area_difference(const Polygon& a, const Polygon& b) {
  const Geometry first = geometry_of(a);
  const Geometry second = geometry_of(b);
  const Geometry differing(GEOSSymDifference_r(context(), first.get(), second.get()));
  const Geometry either(GEOSUnion_r(context(), first.get(), second.get()));
  return area(differing.get()) / area(either.get());
}

std::vector<bool> cells_in(const Polygon& polygon, Int cell_size) {
  const Geometry shape = geometry_of(polygon);
  const GEOSPreparedGeometry* prepared = GEOSPrepare_r(context(), shape.get());
  const auto centre = [&](Int index) {
    return (static_cast<double>(index) - 127.5) * static_cast<double>(cell_size);
  };
  std::vector<bool> cells;
  for (Int row = 0; row < shapes::kGridSize; ++row) {
    for (Int column = 0; column < shapes::kGridSize; ++column) {
      const Geometry point(GEOSGeom_createPointFromXY_r(context(), centre(column), centre(row)));
      cells.push_back(GEOSPreparedIntersects_r(context(), prepared, point.get()) == 1);
    }
  }
  GEOSPreparedGeom_destroy_r(context(), prepared);
  return cells;
}

}  // namespace stonecutter::test::geos
