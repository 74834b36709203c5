#include "games/birds/rules/leap.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

// Ticks are counted from now. Each search returns the first with a contact, or `limit` if there is
// none before it. None minds that a body may be gone by then, which costs a step and no more.
namespace stonecutter::birds {
namespace {

using enum Body::State;

// Nothing moves at three times the launch speed, so no search looks further away than this.
constexpr Int kFarthest = kLongestFlight * ((3 * kMaxLaunchSpeed) + (kGravity * kLongestFlight));
static_assert(kFarthest * kFarthest < std::numeric_limits<Int>::max() / 8,
              "a squared distance must fit 64 bits");

constexpr Int kDepthStep = 1'024;

// The whole ticks that it takes to drop from rest by each multiple of kDepthStep.
constexpr auto kDropTicks = [] {
  std::array<std::int16_t, 2'048> table{};
  Int ticks = 0;
  Int depth = 0;
  for (std::int16_t& entry : table) {
    while (kGravity * (ticks + 1) * (ticks + 1) <= 2 * depth) ++ticks;
    entry = static_cast<std::int16_t>(ticks);
    depth += kDepthStep;
  }
  return table;
}();

Int least_ticks_to_drop(Int depth) {
  const auto index = static_cast<std::size_t>(std::max<Int>(depth, 0) / kDepthStep);
  return index < kDropTicks.size() ? kDropTicks[index] : floor_sqrt(2 * depth / kGravity);
}

Int most_ticks_to_drop(Int depth) { return least_ticks_to_drop(depth + kDepthStep) + 1; }

Vec position_after(const Body& faller, Int ticks) {
  return faller.position + (faller.velocity * ticks) - Vec{0, kGravity * ticks * (ticks + 1) / 2};
}

// Gravity pulls both alike, so each sees the other move in a straight line. They bounce only while
// they close in, and for that long the distance only shrinks.
Int first_bounce(const Body& a, const Body& b, Int limit) {
  const Vec offset = b.position - a.position;
  const Vec velocity = a.velocity - b.velocity;
  const Int closing = dot(offset, velocity);
  if (closing <= 0) return limit;
  const Int reach = a.radius + b.radius;
  const auto touch = [&](Int tick) {
    return length_squared(offset - (velocity * tick)) < reach * reach;
  };
  Int touching = std::min(limit, (closing - 1) / length_squared(velocity));
  if (touching == 0 || !touch(touching)) return limit;
  for (Int apart = 0; touching - apart > 1;) {
    const Int middle = (apart + touching) / 2;
    (touch(middle) ? touching : apart) = middle;
  }
  return touching;
}

// Looks only at the ticks from `first` to `last`.
Int first_hit_between(const Body& faller, const Bird& bird, Int now, Int first, Int last,
                      Int limit) {
  first = std::max<Int>(first, 1);
  last = std::min(last, limit - 1);
  if (first > last) return limit;
  const Int reach = faller.radius + kBirdRadius;
  const Int from = position_after(faller, first).x;
  const Int to = position_after(faller, last).x;
  if (std::max(from, to) <= bird.left - reach || std::min(from, to) >= bird.right + reach) {
    return limit;
  }
  const Int fastest_approach = magnitude(faller.velocity.x) + magnitude(bird.speed) + 1;
  for (Int tick = first; tick <= last; ++tick) {
    const Vec offset = bird_at(bird, now + tick).position - position_after(faller, tick);
    if (length_squared(offset) < reach * reach) return tick;
    if (const Int gap = magnitude(offset.x) - reach; gap > 0) tick += gap / fastest_approach;
  }
  return limit;
}

// A bird keeps its height, so a faller can hit it only on the way up through its lane or down.
Int first_hit(const Body& faller, const Bird& bird, Int now, Int limit) {
  const Int climb = faller.velocity.y - (kGravity / 2);
  const Int peak_tick = floor_div(climb, kGravity);
  const Int peak_over_lane = faller.position.y + (climb * climb / (2 * kGravity)) - bird.y;
  const Int reach = faller.radius + kBirdRadius;
  if (peak_over_lane < -reach) return limit;
  const Int to_top = least_ticks_to_drop(peak_over_lane - reach);
  const Int to_bottom = most_ticks_to_drop(peak_over_lane + reach + 1);
  limit = first_hit_between(faller, bird, now, peak_tick - to_bottom, peak_tick - to_top, limit);
  return first_hit_between(faller, bird, now, peak_tick + to_top, peak_tick + to_bottom, limit);
}

Int first_contact(const Flight& flight, Int limit) {
  const auto bodies = flight.bodies();
  for (std::size_t a = 0; a < bodies.size(); ++a) {
    if (bodies[a].state != kFalling) continue;
    for (std::size_t b = 1; b < bodies.size(); ++b) {
      if (bodies[b].state == kFlying) {
        limit = first_hit(bodies[a], flight.level().birds[b - 1], flight.tick(), limit);
      } else if (bodies[b].state == kFalling && b > a) {
        limit = first_bounce(bodies[a], bodies[b], limit);
      }
    }
  }
  return limit;
}

}  // namespace

Flight leap_through(const BirdsPuzzle& level, const Shot& shot) {
  Flight flight(level, shot);
  while (!flight.won()) {
    const Int ticks = first_contact(flight, flight.ticks_left() + 1);
    if (ticks > flight.ticks_left()) break;
    flight.step(ticks);
  }
  return flight;
}

}  // namespace stonecutter::birds
