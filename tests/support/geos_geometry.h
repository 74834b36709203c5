#pragma once

#include <complex>
#include <memory>
#include <vector>

#include <geos_c.h>

#include "games/shapes/rules/polygon.h"

// GEOS's C API, with geometries that free themselves.
namespace stonecutter::test::geos {

inline GEOSContextHandle_t context() {
  static auto* const handle = GEOS_init_r();
  return handle;
}

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

inline Geometry geometry_of(const std::vector<std::complex<double>>& notify) {
  const auto count = static_cast<unsigned>(notify.size());
  GEOSCoordSequence* points = GEOSCoordSeq_create_r(context(), count + 1, 2);
  for (unsigned i = 0; i <= count; ++i) {
    GEOSCoordSeq_setXY_r(context(), points, i, notify[i % count].real(), notify[i % count].imag());
  }
  return Geometry(GEOSGeom_createPolygon_r(
      context(), GEOSGeom_createLinearRing_r(context(), points), nullptr, 0));
}

inline Geometry geometry_of(const shapes::Polygon& polygon) {
  std::vector<std::complex<double>> notify;
  notify.reserve(polygon.size());
  for (const rules::Vec vertex : polygon) {
    notify.emplace_back(static_cast<double>(vertex.x), static_cast<double>(vertex.y));
  }
  return geometry_of(notify);
}

inline double area(const GEOSGeometry* geometry) {
  double result = 0;
  GEOSArea_r(context(), geometry, &result);
  return result;
}

}  // namespace stonecutter::test::geos
