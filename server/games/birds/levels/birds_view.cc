#include "games/birds/levels/birds_view.h"

#include <algorithm>
#include <limits>

#include "games/birds/levels/near_miss.h"
#include "games/birds/rules/leap.h"

namespace stonecutter::birds {
namespace {

// An ordinary hand's slip: one unit of a plan.
constexpr double kAngleUnit = 1.8 * kDegree;
constexpr double kPowerUnit = 280;
constexpr double kTimingUnit = 6;

// A miss by this distance counts as half a bird.
constexpr double kHalfMiss = 150'000;

rules::Vec velocity_of(double angle, double power) {
  return legal_velocity(std::polar(std::max(0.0, power * kPowerUnit), angle * kAngleUnit));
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
Plan BirdsView::guess(Random& random) const {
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

double BirdsView::miss(const Plan& plan) const {
  return miss_below(plan, std::numeric_limits<double>::infinity());
}

// Each bird left counts 1, and the nearest miss, which costs most to find, adds up to 1 more.
double BirdsView::miss_below(const Plan& plan, double ceiling) const {
  const Shot shot{kReleaseTick, velocity_of(plan[0], plan[1])};
  const Flight flight = leap_through(level_, shot);
  const auto birds_left = static_cast<double>(level_.birds.size() - flight.hits().size());
  if (flight.won() || birds_left >= ceiling) return birds_left;
  const double gap = narrowest_escape(shot, flight);
  return birds_left + (gap / (gap + kHalfMiss));
}

rules::Try BirdsView::play(const Plan& plan, const AimNoise& hand) const {
  const double angle = plan[0] + hand();
  const double power = plan[1] + hand();
  const Int release = kReleaseTick + std::llround(kTimingUnit * hand());
  return Shot{std::clamp<Int>(release, 0, kLastReleaseTick), velocity_of(angle, power)};
}

}  // namespace stonecutter::birds
