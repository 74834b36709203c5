#include "games/birds/rules/flight.h"

#include <algorithm>
#include <limits>

namespace stonecutter::birds {
namespace {

using enum Body::State;

// Neither a tick nor a bounce adds energy, so this bounds the sum of all squared speeds, and twice
// it bounds the squared speed at which any two bodies pass each other.
constexpr Int kMostEnergy =
    (kMaxLaunchSpeed * kMaxLaunchSpeed) + (2 * kGravity * (kSlingshot.y + kStoneRadius)) +
    (Int{kMaxBirds} * ((kMaxBirdSpeed * kMaxBirdSpeed) + (2 * kGravity * kArenaHeight)));
constexpr Int kFastestPass = floor_sqrt(2 * kMostEnergy) + 1;

// The stretch over which the stone is inside a bird that it overlaps by a tenth of a bird's radius.
constexpr Int kStoneReach = kStoneRadius + kBirdRadius;
constexpr Int kGrazingGap = kStoneReach - (kBirdRadius / 10);
constexpr Int kGrazingChord =
    2 * floor_sqrt((kStoneReach * kStoneReach) - (kGrazingGap * kGrazingGap));
static_assert(kFastestPass < kGrazingChord, "a body could pass through another between two ticks");

static_assert(kFastestPass * (2 * kBirdRadius) * (2 * kBirdRadius) * 200 <
                  std::numeric_limits<Int>::max() / 4,
              "a bounce must fit 64 bits");

void fall(Body& body, Int ticks) {
  body.position = body.position + (body.velocity * ticks);
  body.position.y -= kGravity * ticks * (ticks + 1) / 2;
  body.velocity.y -= kGravity * ticks;
  const auto [x, y] = body.position;
  if (y < -body.radius || x < -body.radius || x > kArenaWidth + body.radius) body.state = kGone;
}

bool in_contact(const Body& a, const Body& b) {
  if (b.state == kGone || (a.state == kFlying && b.state == kFlying)) return false;
  const Int reach = a.radius + b.radius;
  return length_squared(b.position - a.position) < reach * reach;
}

void bounce(Body& a, Body& b) {
  const Vec normal = b.position - a.position;
  const Int closing = dot(a.velocity - b.velocity, normal);
  if (closing <= 0) return;
  const Vec impulse =
      round_div(normal * (closing * (100 + kRestitutionPercent)), 200 * length_squared(normal));
  a.velocity = a.velocity - impulse;
  b.velocity = b.velocity + impulse;
}

}  // namespace

Flight::Flight(const BirdsPuzzle& level, const Shot& shot)
    : level_(&level), tick_(shot.release_tick), last_tick_(tick_ + kLongestFlight) {
  bodies_[0] = {{kSlingshot, shot.velocity}, kFalling, kStoneRadius};
  for (std::size_t i = 0; i < level.birds.size(); ++i) {
    bodies_[i + 1] = {bird_at(level.birds[i], tick_)};
  }
}

void Flight::step(Int ticks) {
  tick_ += ticks;
  const std::size_t count = bodies().size();
  for (std::size_t i = 0; i < count; ++i) {
    Body& body = bodies_[i];
    if (body.state == kFalling) fall(body, ticks);
    if (body.state == kFlying) body = {bird_at(level_->birds[i - 1], tick_)};
  }
  for (std::size_t first = 0; first < count; ++first) {
    if (bodies_[first].state == kGone) continue;
    for (std::size_t second = first + 1; second < count; ++second) {
      if (in_contact(bodies_[first], bodies_[second])) resolve_contact(first, second);
    }
  }
}

bool Flight::landed() const {
  return ticks_left() <= 0 ||
         std::ranges::none_of(bodies(), [](const Body& body) { return body.state == kFalling; });
}

void Flight::resolve_contact(std::size_t first, std::size_t second) {
  for (const std::size_t index : {first, second}) {
    if (bodies_[index].state != kFlying) continue;
    bodies_[index].state = kFalling;
    hits_[hit_count_++] = {static_cast<Int>(index) - 1, tick_};
  }
  bounce(bodies_[first], bodies_[second]);
}

}  // namespace stonecutter::birds
