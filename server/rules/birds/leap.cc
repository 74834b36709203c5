#include "rules/birds/leap.h"

#include <algorithm>

namespace stonecutter::rules::birds {
namespace {

using enum Body::State;

constexpr Int kNever = kLongestFlight;
// Gravity's pull on a body that drops towards a lane is bounded over this many ticks.
constexpr Int kLookAhead = 48;

// Ticks for which a gap that shrinks by at most `rate` a tick stays open.
constexpr Int stays_open(Int gap, Int rate) {
  if (gap < 0) return 0;
  return rate <= 0 ? kNever : gap / rate;
}

// The same on one axis, for a body `offset` away that is approached at `velocity` plus `slack`.
constexpr Int stays_apart(Int offset, Int reach, Int velocity, Int slack) {
  return stays_open(magnitude(offset) - reach, (offset < 0 ? -velocity : velocity) + slack);
}

// Gravity pulls both alike, so each sees the other move in a straight line.
Int quiet_ticks_falling(const Body& a, const Body& b) {
  const Vec offset = b.position - a.position;
  const Vec velocity = a.velocity - b.velocity;
  if (dot(offset, velocity) <= 0) return kNever;
  const Int reach = a.radius + b.radius;
  return std::max(stays_apart(offset.x, reach, velocity.x, 0),
                  stays_apart(offset.y, reach, velocity.y, 0));
}

Int quiet_ticks_flying(const Body& faller, const Body& flier) {
  const Vec offset = flier.position - faller.position;
  const Int reach = faller.radius + flier.radius;
  const Int gap = magnitude(offset.y) - reach;
  const Int drop = (kGravity * (kLookAhead + 1) / 2) - faller.velocity.y;
  const Int vertical = offset.y > 0 ? stays_open(gap, faller.velocity.y)
                                    : std::min(kLookAhead, stays_open(gap, drop));
  if (vertical == kNever) return kNever;
  return std::max(vertical,
                  stays_apart(offset.x, reach, faller.velocity.x, magnitude(flier.velocity.x)));
}

}  // namespace

Int safe_leap(const Flight& flight) {
  const auto bodies = flight.bodies();
  Int quiet = kNever;
  for (std::size_t a = 0; a < bodies.size(); ++a) {
    if (bodies[a].state != kFalling) continue;
    for (std::size_t b = 0; b < bodies.size(); ++b) {
      if (bodies[b].state == kFlying) {
        quiet = std::min(quiet, quiet_ticks_flying(bodies[a], bodies[b]));
      } else if (bodies[b].state == kFalling && b > a) {
        quiet = std::min(quiet, quiet_ticks_falling(bodies[a], bodies[b]));
      }
    }
  }
  return quiet >= flight.ticks_left() ? 0 : quiet + 1;
}

}  // namespace stonecutter::rules::birds
