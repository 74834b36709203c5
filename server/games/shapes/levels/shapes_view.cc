#include "games/shapes/levels/shapes_view.h"

#include <algorithm>
#include <utility>

#include "rules/math/angle.h"

namespace stonecutter::shapes {
namespace {

// An ordinary hand's slip: one unit of a plan.
constexpr double kAngleUnit = 3.5 * kDegree;
constexpr double kOffsetUnitPerRadius = 0.035;
constexpr double kRotationUnit = 3 * kDegree;
constexpr double kScaleUnit = 0.02;

// How far out a player's first idea of a cut is, on the same scale.
constexpr double kRoughness = 2;
// Edge cells count half, so the grid forgives about this much of the true area.
constexpr double kMayWin = 0.17;
constexpr double kHalfLineLength = 40'000;

Line line_of(const HalfPlane& cut, Point origin) {
  // Further out than this a line misses every piece.
  constexpr double kClear = 1.5 * kMaxLineCoordinate / 2;
  const Point foot = cut.normal * std::clamp(cut.offset - dot(cut.normal, origin), -kClear, kClear);
  const Point along = cut.normal * Point(0, kHalfLineLength);
  return {nearest_vec(foot - along), nearest_vec(foot + along)};
}

}  // namespace

ShapesView::ShapesView(const ShapesPuzzle& level)
    : ShapesView(level, static_cast<std::size_t>(std::max<Int>(1, level.par))) {
  rough_ = true;
}

ShapesView::ShapesView(ShapesPuzzle level, std::size_t cuts)
    : level_(std::move(level)),
      silhouette_(level_),
      tracing_(level_),
      offset_unit_(kOffsetUnitPerRadius * real_of(radius(level_.start))),
      cuts_(cuts) {}

Plan ShapesView::guess(Random& random) const {
  const std::size_t spare = rough_ && random.chance(0.3) ? 1 + random.below(kCutsOverPar) : 0;
  const double roughness = rough_ ? kRoughness : 0;
  Plan plan;
  for (const HalfPlane& cut : tracing_.guess(std::min(kMaxCuts, cuts_ + spare), random)) {
    plan.push_back((std::arg(cut.normal) / kAngleUnit) + (roughness * random.normal()));
    plan.push_back((cut.offset / offset_unit_) + (roughness * random.normal()));
  }
  return plan;
}

double ShapesView::miss(const Plan& plan) const {
  return silhouette_.fit(make_cuts(plan).piece).difference / kMayWin;
}

rules::Try ShapesView::play(const Plan& plan, const AimNoise& hand) const {
  Plan slipped = plan;
  for (double& number : slipped) number += hand();
  const double rotation_slip = hand();
  return carry_out(slipped, rotation_slip, hand()).cuts;
}

ShapesView::Result ShapesView::carry_out(const Plan& plan, double rotation_slip,
                                         double scale_slip) const {
  Result result = make_cuts(plan);
  const Fit fit = silhouette_.fit(result.piece);
  if (level_.rotate) {
    const Int tenths =
        std::llround((fit.rotation + (rotation_slip * kRotationUnit)) / kDegree * 10);
    result.cuts.rotation = ((tenths % rules::kFullTurn) + rules::kFullTurn) % rules::kFullTurn;
  }
  if (level_.scale) {
    const double scale = fit.scale * (1 + (scale_slip * kScaleUnit));
    result.cuts.scale = std::clamp<Int>(std::llround(scale * kUnitScale), kMinScale, kMaxScale);
  }
  return result;
}

ShapesView::Result ShapesView::make_cuts(const Plan& plan) const {
  Result result{{}, level_.start};
  result.cuts.lines.reserve(plan.size() / 2);
  Point origin;
  for (std::size_t i = 0; i < plan.size(); i += 2) {
    const Line line =
        line_of({std::polar(1.0, plan[i] * kAngleUnit), plan[i + 1] * offset_unit_}, origin);
    result.cuts.lines.push_back(line);
    if (auto left = cut(result.piece, line)) {
      result.piece = std::move(left->polygon);
      origin += point_of(left->centre);
    }
  }
  return result;
}

Plan ShapesView::plan_of(const Cuts& cuts) const {
  Plan plan;
  Polygon piece = level_.start;
  Point origin;
  for (const Line& line : cuts.lines) {
    const double angle = std::arg(point_of(line.b - line.a) * Point(0, -1));
    plan.push_back(angle / kAngleUnit);
    plan.push_back(dot(std::polar(1.0, angle), point_of(line.a) + origin) / offset_unit_);
    if (auto left = cut(piece, line)) {
      piece = std::move(left->polygon);
      origin += point_of(left->centre);
    }
  }
  return plan;
}

}  // namespace stonecutter::shapes
