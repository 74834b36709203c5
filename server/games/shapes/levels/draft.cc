#include "games/shapes/levels/draft.h"

#include <algorithm>
#include <utility>

#include "games/shapes/levels/outline.h"
#include "games/shapes/rules/judge.h"
#include "rules/math/angle.h"

namespace stonecutter::shapes {
namespace {

constexpr double kStartRadius = 32'000;
constexpr std::size_t kAttemptsPerCut = 100;

// No needle points, no edges too short to see and no slivers.
bool is_shapely(const Polygon& polygon) {
  const Outline outline = outline_of(polygon);
  const double shortest = 0.09 * real_of(radius(polygon));
  const auto plain = [&](const Corner& corner) {
    const double turn = std::abs(corner.turn()) / kDegree;
    return turn > 12 && turn < 152 && length(corner.out) > shortest;
  };
  const double roundness = 4 * std::numbers::pi * area(outline) / std::pow(perimeter(outline), 2);
  return roundness > 0.28 && std::ranges::all_of(corners_of(outline), plain);
}

// Walks round a circle, each vertex at a distance that stays near the one before.
std::optional<Polygon> draw_start(int sides, Random& random) {
  const double first_angle = random.angle();
  const Point stretch = std::polar(1.0, random.angle());
  const double squash = random.uniform(0.7, 1);
  double distance = random.uniform(0.5, 1);
  Polygon polygon;
  for (int i = 0; i < sides; ++i) {
    const double angle = first_angle + (360 * kDegree * (i + random.uniform(-0.3, 0.3)) / sides);
    distance = random.uniform(std::max(0.25, distance - 0.6), std::min(1.0, distance + 0.6));
    const Point vertex = std::polar(kStartRadius * distance, angle);
    polygon.push_back(nearest_vec(Point(vertex.real(), vertex.imag() * squash) * stretch));
  }
  if (tidy(polygon) || !is_shapely(polygon)) return std::nullopt;
  return polygon;
}

// The game as the generator plays it.
class Carving {
 public:
  // No piece may fill more of its convex hull than `fullest`.
  Carving(const Polygon& start, double fullest)
      : start_(outline_of(start)), piece_(start), fullest_(fullest) {}

  // Makes a random cut, if it takes a real bite, leaves a clear winner and keeps the piece shapely.
  void try_cut(Random& random) {
    const Point normal = std::polar(1.0, random.angle());
    const Point foot = normal * (random.uniform(0.1, 0.7) * real_of(radius(piece_)));
    const Point along = normal * Point(0, 20'000);
    const Line line{nearest_vec(foot - along), nearest_vec(foot + along)};
    auto left = cut(piece_, line);
    if (!left) return;
    const double kept = real_of(doubled_area(left->polygon)) / real_of(doubled_area(piece_));
    if (kept < 0.55 || kept > 0.84 || !is_shapely(left->polygon)) return;
    const Outline outline = outline_of(left->polygon);
    if (area(outline) > fullest_ * area(convex_hull(outline))) return;
    std::vector<HalfPlane> planes = planes_;
    planes.push_back({normal, dot(normal, foot + origin_)});
    if (!each_matters(planes)) return;
    planes_ = std::move(planes);
    lines_.push_back(line);
    piece_ = std::move(left->polygon);
    origin_ += point_of(left->centre);
  }

  [[nodiscard]] const Polygon& piece() const { return piece_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

 private:
  // A cut that mostly repeats an earlier one makes that one needless.
  [[nodiscard]] bool each_matters(const std::vector<HalfPlane>& planes) const {
    return std::ranges::all_of(planes, [&](const HalfPlane& own) {
      Outline without = start_;
      for (const HalfPlane& other : planes) {
        if (&other != &own) without = clipped(without, other);
      }
      return area_within(without, own) < 0.76 * area(without);
    });
  }

  Outline start_;
  Polygon piece_;
  double fullest_;
  Point origin_;  // Of the piece's frame, in the start's.
  std::vector<HalfPlane> planes_;
  std::vector<Line> lines_;
};

}  // namespace

std::optional<Draft> draft(double hardness, Random& random) {
  const double sides =
      random.uniform(std::lerp(4, 10, std::min(1.0, 1.3 * hardness)), std::lerp(7, 16, hardness));
  const auto start = draw_start(static_cast<int>(sides), random);
  if (!start) return std::nullopt;

  // Notches pin a goal in place. A goal without any is a blob, which fewer cuts would match.
  Carving carving(*start, std::lerp(1.12, 0.78, std::min(1.0, 1.2 * hardness)));
  const auto count =
      static_cast<std::size_t>(random.uniform(1 + (2 * hardness), 1.9 + (2.4 * hardness)));
  for (std::size_t attempts = 0; carving.lines().size() < count; ++attempts) {
    if (attempts == kAttemptsPerCut * count) return std::nullopt;
    carving.try_cut(random);
  }

  // Simulated players are told the par, and until the solver has set it, these cuts are the best.
  const double twist = hardness + random.uniform(-0.15, 0.15);
  ShapesPuzzle level{*start, {}, std::ssize(carving.lines()), twist > 0.48, twist > 0.64};
  Cuts cuts{carving.lines()};
  if (level.rotate) cuts.rotation = std::llround(random.uniform(0.08, 0.92) * rules::kFullTurn);
  if (level.scale) {
    // What is left of many cuts is small, and a smaller goal still would be hard to make out.
    const double size = real_of(radius(carving.piece())) / real_of(radius(*start));
    const bool shrink = size > 0.75 && random.chance(0.6);
    const double factor =
        shrink ? random.uniform(0.7, 0.83) : random.uniform(1.2, std::max(1.4, 1.1 / size));
    cuts.scale = std::llround(factor * kUnitScale);
  }
  level.goal = transformed(carving.piece(), cuts.rotation, cuts.scale);
  if (tidy(level)) return std::nullopt;
  return Draft{std::move(level), std::move(cuts)};
}

}  // namespace stonecutter::shapes
