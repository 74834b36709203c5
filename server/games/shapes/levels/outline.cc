#include "games/shapes/levels/outline.h"

#include <algorithm>
#include <utility>

namespace stonecutter::shapes {
namespace {

void for_each_clipped_vertex(const Outline& outline, const HalfPlane& kept, const auto& visit) {
  if (outline.empty()) return;
  Point from = outline.back();
  double from_height = dot(from, kept.normal) - kept.offset;
  for (const Point to : outline) {
    const double to_height = dot(to, kept.normal) - kept.offset;
    if ((from_height > 0) != (to_height > 0)) {
      visit(from + ((to - from) * (from_height / (from_height - to_height))));
    }
    if (to_height <= 0) visit(to);
    from = to;
    from_height = to_height;
  }
}

}  // namespace

Outline outline_of(const Polygon& polygon) {
  Outline outline(polygon.size());
  std::ranges::transform(polygon, outline.begin(), point_of);
  return outline;
}

double area(const Outline& outline) { return area_within(outline, {}); }

double perimeter(const Outline& outline) {
  double sum = 0;
  for (const Corner& corner : corners_of(outline)) sum += length(corner.out);
  return sum;
}

// Andrew's monotone chain.
Outline convex_hull(Outline points) {
  std::ranges::sort(points, {}, [](Point p) { return std::pair(p.real(), p.imag()); });
  Outline hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = hull.size();
    for (const Point point : points) {
      while (hull.size() >= first + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

std::vector<Corner> corners_of(const Outline& outline) {
  const std::size_t count = outline.size();
  std::vector<Corner> corners(count);
  for (std::size_t i = 0; i < count; ++i) {
    corners[i] = {outline[i], outline[i] - outline[(i + count - 1) % count],
                  outline[(i + 1) % count] - outline[i]};
  }
  return corners;
}

Outline clipped(const Outline& outline, const HalfPlane& kept) {
  Outline result;
  result.reserve(outline.size() + 2);
  for_each_clipped_vertex(outline, kept, [&](Point vertex) { result.push_back(vertex); });
  return result;
}

double area_within(const Outline& outline, const HalfPlane& kept) {
  double doubled = 0;
  Point first;
  Point last;
  bool started = false;
  for_each_clipped_vertex(outline, kept, [&](Point vertex) {
    if (!std::exchange(started, true)) first = vertex;
    doubled += cross(std::exchange(last, vertex), vertex);
  });
  return (doubled + cross(last, first)) / 2;
}

}  // namespace stonecutter::shapes
