#include "games/birds/levels/near_miss.h"

#include <algorithm>
#include <array>

#include "levels/plane.h"

// The eye follows a flight in glances, and takes each path as straight during one. Glances shorten
// as bodies near each other, so that none passes over a contact.
namespace stonecutter::birds {
namespace {

using enum Body::State;

constexpr Int kLongestGlance = 20;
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

Int quiet_ticks(const Flight& flight) {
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

// The gap that the two will leave at their nearest within `ticks`.
double nearest_gap(const Body& faller, const Body& flier, Int ticks) {
  const Point offset = point_of(flier.position - faller.position);
  const Point velocity = point_of(faller.velocity - flier.velocity);
  const double when =
      std::clamp(dot(offset, velocity) / (dot(velocity, velocity) + 1), 0.0, real_of(ticks));
  return length(offset - (velocity * when)) - real_of(faller.radius + flier.radius);
}

}  // namespace

double narrowest_escape(const Shot& shot, const Flight& ended) {
  Flight flight(ended.level(), shot);
  const auto bodies = flight.bodies();
  double gap = kArenaWidth;
  while (true) {
    const Int ticks = std::min(quiet_ticks(flight), kLongestGlance);
    for (const Body& faller : bodies) {
      if (faller.state != kFalling) continue;
      for (std::size_t i = 1; i < bodies.size(); ++i) {
        if (ended.bodies()[i].state != kFlying) continue;
        gap = std::min(gap, nearest_gap(faller, bodies[i], ticks));
      }
    }
    if (ticks == 0) return std::max(0.0, gap);
    flight.step(ticks);
  }
}

}  // namespace stonecutter::birds
