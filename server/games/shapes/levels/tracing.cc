#include "games/shapes/levels/tracing.h"

#include <algorithm>

namespace stonecutter::shapes {
namespace {

// Angles that differ by about this much look alike.
constexpr double kAngleBlur = 14 * kDegree;
constexpr double kWildGuessChance = 0.1;
// The larger piece stays, so a cut must leave a little more than half.
constexpr double kLeastKept = 0.52;

HalfPlane pushed_out_to_keep_most(HalfPlane cut, const Outline& piece) {
  const double wanted = kLeastKept * area(piece);
  if (area_within(piece, cut) >= wanted) return cut;
  double beyond = cut.offset;
  for (const Point vertex : piece) beyond = std::max(beyond, dot(vertex, cut.normal));
  for (int i = 0; i < 8; ++i) {
    const double middle = (cut.offset + beyond) / 2;
    (area_within(piece, {cut.normal, middle}) >= wanted ? beyond : cut.offset) = middle;
  }
  return {cut.normal, beyond};
}

}  // namespace

Tracing::Tracing(const ShapesPuzzle& level)
    : start_(outline_of(level.start)),
      goal_(outline_of(level.goal)),
      sides_(corners_of(goal_)),
      rotate_(level.rotate),
      scale_(level.scale) {
  for (const Corner& start : corners_of(start_)) {
    for (const Corner& goal : sides_) {
      add_match(goal, start, &Corner::in);
      add_match(goal, start, &Corner::out);
    }
  }
  for (const Corner& side : corners_of(convex_hull(goal_))) {
    if (std::ranges::find(sides_, side.out, &Corner::out) == sides_.end()) sides_.push_back(side);
  }
}

void Tracing::add_match(const Corner& goal, const Corner& start, Point Corner::* edge) {
  const Point aligning = start.*edge / goal.*edge;
  const Point turn = std::polar(scale_ ? length(aligning) : 1, rotate_ ? std::arg(aligning) : 0);
  const double share = std::norm(turn) * area(goal_) / area(start_);
  if (scale_ && (share > 1 || share < 0.1)) return;
  const double unlike = std::hypot(goal.turn() - start.turn(), rotate_ ? 0 : std::arg(aligning));
  const double likeness = std::exp(-std::pow(unlike / kAngleBlur, 2)) + 1e-4;
  matches_.push_back({turn, start.place - (turn * goal.place)});
  running_likeness_.push_back(likeness +
                              (running_likeness_.empty() ? 0 : running_likeness_.back()));
}

Tracing::Placement Tracing::place_goal(Random& random) const {
  if (!matches_.empty() && !random.chance(kWildGuessChance)) {
    const auto match =
        std::ranges::lower_bound(running_likeness_, random.uniform() * running_likeness_.back());
    return matches_[static_cast<std::size_t>(match - running_likeness_.begin())];
  }
  const double size = scale_ ? std::sqrt(random.uniform(0.2, 1) * area(start_) / area(goal_)) : 1;
  const Point turn = std::polar(size, rotate_ ? random.angle() : 0);
  const Point towards = start_[random.below(start_.size())];
  return {turn, towards * random.uniform(0, 0.5)};
}

std::vector<HalfPlane> Tracing::guess(std::size_t count, Random& random) const {
  const Placement placement = place_goal(random);
  Outline goal = goal_;
  for (Point& vertex : goal) vertex = (placement.turn * vertex) + placement.shift;
  const double goal_area = area(goal);

  struct Candidate {
    HalfPlane cut;
    double goal_lost;
  };
  std::vector<Candidate> candidates;
  candidates.reserve(sides_.size());
  for (const Corner& side : sides_) {
    const Point outward = placement.turn * side.out * Point(0, -1);
    const Point normal = outward / length(outward);
    const HalfPlane cut{normal, dot(normal, (placement.turn * side.place) + placement.shift)};
    candidates.push_back({cut, goal_area - area_within(goal, cut)});
  }

  std::vector<HalfPlane> cuts;
  Outline piece = start_;
  while (cuts.size() < count) {
    const Candidate* best = &candidates.front();
    double least_wrong = std::numeric_limits<double>::infinity();
    for (const Candidate& candidate : candidates) {
      const double wrong = area_within(piece, candidate.cut) + (2 * candidate.goal_lost);
      if (wrong >= least_wrong) continue;
      least_wrong = wrong;
      best = &candidate;
    }
    cuts.push_back(pushed_out_to_keep_most(best->cut, piece));
    piece = clipped(piece, cuts.back());
  }
  return cuts;
}

}  // namespace stonecutter::shapes
