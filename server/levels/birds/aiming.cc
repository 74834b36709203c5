#include "levels/birds/aiming.h"

#include <algorithm>
#include <array>

#include "rules/birds/leap.h"

namespace stonecutter::levels::birds {
namespace {

using namespace rules::birds;
using rules::Int;

// An ordinary hand's slip: one unit of a plan.
constexpr double kAngleUnit = 1.8 * kDegree;
constexpr double kPowerUnit = 280;
constexpr double kTimingUnit = 6;

// A miss by this distance counts as half a bird.
constexpr double kHalfMiss = 150'000;
// Paths are taken as straight for this many ticks at most.
constexpr Int kLongestGlance = 20;

rules::Vec velocity_of(double angle, double power) {
  return legal_velocity(std::polar(std::max(0.0, power * kPowerUnit), angle * kAngleUnit));
}

// The gap that the two will leave at their nearest within `ticks`.
double nearest_gap(const Body& faller, const Body& flier, Int ticks) {
  const Point offset = point_of(flier.position - faller.position);
  const Point velocity = point_of(faller.velocity - flier.velocity);
  const double when =
      std::clamp(dot(offset, velocity) / (dot(velocity, velocity) + 1), 0.0, real_of(ticks));
  return length(offset - (velocity * when)) - real_of(faller.radius + flier.radius);
}

}  // namespace

Point launch_towards(Point target, Int ticks) {
  const Point sag(0, real_of(kGravity * ticks * (ticks + 1) / 2));
  return (target - point_of(kSlingshot) + sag) / real_of(ticks);
}

rules::Vec legal_velocity(Point velocity) {
  // One short of the limit leaves room for rounding.
  return nearest_vec(velocity * std::min(1.0, (kMaxLaunchSpeed - 1) / (length(velocity) + 1e-9)));
}

// Throws at some part of one bird, leading it, flat more often than lobbed.
Plan Aiming::guess(Random& random) const {
  while (true) {
    const Bird& bird = level_.birds[random.below(level_.birds.size())];
    const Int ticks = std::llround(random.log_uniform(20, 400));
    const Point aside = random_point(45'000, random);
    const Point launch =
        launch_towards(point_of(bird_at(bird, kReleaseTick + ticks).position) + aside, ticks);
    // The whole arena is in reach, so this ends.
    if (length(launch) <= kMaxLaunchSpeed) {
      return {std::arg(launch) / kAngleUnit, length(launch) / kPowerUnit};
    }
  }
}

// Each bird left counts 1, and the nearest miss adds up to 1 more.
double Aiming::miss(const Plan& plan) const {
  Flight flight(level_, {kReleaseTick, velocity_of(plan[0], plan[1])});
  const auto bodies = flight.bodies();
  std::array<double, kMaxBirds + 1> gaps{};
  gaps.fill(kArenaWidth);
  while (!flight.won()) {
    const Int ticks = std::min(safe_leap(flight), kLongestGlance);
    for (const Body& faller : bodies) {
      if (faller.state != Body::State::kFalling) continue;
      for (std::size_t i = 1; i < bodies.size(); ++i) {
        if (bodies[i].state != Body::State::kFlying) continue;
        gaps[i] = std::min(gaps[i], nearest_gap(faller, bodies[i], ticks));
      }
    }
    if (ticks == 0) break;
    flight.step(ticks);
  }
  if (flight.won()) return 0;
  for (const Hit& hit : flight.hits()) gaps[static_cast<std::size_t>(hit.bird) + 1] = kArenaWidth;
  const double gap = std::max(0.0, std::ranges::min(gaps));
  return static_cast<double>(level_.birds.size() - flight.hits().size()) +
         (gap / (gap + kHalfMiss));
}

rules::Try Aiming::play(const Plan& plan, const Hand& hand) const {
  const double angle = plan[0] + hand();
  const double power = plan[1] + hand();
  const Int release = kReleaseTick + std::llround(kTimingUnit * hand());
  return Shot{std::clamp<Int>(release, 0, kLastReleaseTick), velocity_of(angle, power)};
}

}  // namespace stonecutter::levels::birds
