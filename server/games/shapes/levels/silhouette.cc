#include "games/shapes/levels/silhouette.h"

#include <algorithm>
#include <numeric>

#include "levels/plane.h"

namespace stonecutter::shapes {

Silhouette::Silhouette(const ShapesPuzzle& level)
    : goal_area_(real_of(doubled_area(level.goal))), rotate_(level.rotate), scale_(level.scale) {
  const Sectors sectors = sectors_of(level.goal);
  std::ranges::copy(sectors, std::ranges::copy(sectors, goal_.begin()).out);
}

// Where an edge crosses a ray, it adds the squared distance if the ray leaves the shape there and
// takes it away if the ray enters. The sum is in proportion to the area of the ray's thin sector.
Silhouette::Sectors Silhouette::sectors_of(const Polygon& polygon) {
  constexpr double kStep = 2 * std::numbers::pi / kRays;
  static const auto rays = [] {
    std::array<Point, kRays> directions;
    for (std::size_t i = 0; i < kRays; ++i) {
      directions[i] = std::polar(1.0, kStep * (static_cast<double>(i) + 0.5));
    }
    return directions;
  }();
  const auto next_ray = [](rules::Vec v) {
    const float angle = std::atan2(static_cast<float>(v.y), static_cast<float>(v.x));
    // Rays lie half a step round, and a whole turn more keeps the count positive.
    constexpr double kOffset = kRays + 0.5;
    return static_cast<std::size_t>((angle / kStep) + kOffset) % kRays;
  };

  Sectors sectors{};
  std::size_t from_ray = next_ray(polygon.back());
  for_each_edge(polygon, [&](rules::Vec from, rules::Vec to) {
    const std::size_t to_ray = next_ray(to);
    const double swept = real_of(rules::cross(from, to));
    const Point edge = point_of(to - from);
    const double farthest = real_of(std::max(length_squared(from), length_squared(to)));
    const std::size_t end = swept > 0 ? to_ray : from_ray;
    for (std::size_t ray = swept > 0 ? from_ray : to_ray; swept != 0 && ray != end;
         ray = (ray + 1) % kRays) {
      const double distance = swept / cross(rays[ray], edge);
      sectors[ray] +=
          static_cast<float>(std::copysign(std::min(farthest, distance * distance), swept));
    }
    from_ray = to_ray;
  });
  return sectors;
}

Fit Silhouette::fit(const Polygon& piece) const {
  constexpr double kLeast = double{kMinScale} / kUnitScale;
  constexpr double kMost = double{kMaxScale} / kUnitScale;
  const double matching = std::sqrt(goal_area_ / real_of(doubled_area(piece)));
  const double scale = scale_ ? std::clamp(matching, kLeast, kMost) : 1;
  Sectors own = sectors_of(piece);
  for (float& sector : own) sector *= static_cast<float>(scale * scale);

  Sectors apart{};
  std::size_t best = 0;
  double between = 0;
  if (rotate_) {
    for (std::size_t ray = 0; ray < kRays; ++ray) {
      for (std::size_t turn = 0; turn < kRays; ++turn) {
        apart[turn] += std::abs(own[ray] - goal_[ray + turn]);
      }
    }
    best = static_cast<std::size_t>(std::ranges::min_element(apart) - apart.begin());
    // The lowest point of a parabola through the best turn and its neighbours.
    const double before = apart[(best + kRays - 1) % kRays];
    const double after = apart[(best + 1) % kRays];
    between = (before - after) / ((2 * (before + after - (2 * apart[best]))) + 1);
  } else {
    for (std::size_t ray = 0; ray < kRays; ++ray) apart[0] += std::abs(own[ray] - goal_[ray]);
  }
  const double both =
      std::reduce(own.begin(), own.end()) + (std::reduce(goal_.begin(), goal_.end()) / 2);
  return {2 * apart[best] / (both + apart[best] + 1),
          (static_cast<double>(best) + between) * 2 * std::numbers::pi / kRays, scale};
}

}  // namespace stonecutter::shapes
