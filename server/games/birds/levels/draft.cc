#include "games/birds/levels/draft.h"

#include <algorithm>
#include <utility>

#include "games/birds/levels/birds_view.h"
#include "games/birds/rules/leap.h"

namespace stonecutter::birds {
namespace {

constexpr int kPlacingAttempts = 40;
// Birds keep this far from the edges, so that a client's frame or score never hides one.
constexpr Int kBorder = 70'000;
constexpr double kShortestLane = 90'000;

// Whole pixels and round speeds make a level file easy to read and edit.
Int rounded_to(Int step, double value) { return std::llround(value / real_of(step)) * step; }

// A bird that passes `place` at `tick`. One that `follows` another keeps formation with it.
Bird bird_through(Point place, Int tick, double hardness, const Bird* follows, Random& random) {
  const Int x = rounded_to(1'000, place.real());
  const Int y = rounded_to(1'000, place.imag());
  if (follows != nullptr) {
    const Int shift = rounded_to(1'000, real_of(x - bird_at(*follows, tick).position.x));
    return {follows->x + shift, y, follows->speed, follows->left + shift, follows->right + shift};
  }
  if (random.chance(std::lerp(0.3, 0.05, hardness))) return {x, y, 0, x, x};

  const double lane = random.uniform(kShortestLane, std::lerp(300'000, 700'000, hardness));
  const double left = real_of(x) - (lane * random.uniform());
  const double pace =
      random.uniform(0.3 + (0.3 * hardness), 1) * std::lerp(800, kMaxBirdSpeed, hardness);
  const Bird from_then{x, y, rounded_to(50, pace * random.sign()),
                       std::min(x, rounded_to(1'000, left)),
                       std::max(x, rounded_to(1'000, left + lane))};
  // Flown backwards for `tick` ticks, it is where it has to start.
  const Motion start = bird_at(from_then, tick);
  return {rounded_to(1'000, real_of(start.position.x)), y, -start.velocity.x, from_then.left,
          from_then.right};
}

bool well_inside(const Bird& bird) {
  return bird.left >= kBorder && bird.right <= kArenaWidth - kBorder && bird.y >= 2 * kBorder &&
         bird.y <= kArenaHeight - kBorder;
}

// Moves a flight that has just won on, until the stone or a bird is about `distance` further.
std::optional<Motion> further_on(Flight& flight, double distance, Random& random) {
  // The bird hit last carries most of the speed, so it usually goes on to the next.
  const auto last_hit = static_cast<std::size_t>(flight.hits().back().bird) + 1;
  const Body& body =
      flight.bodies()[random.chance(0.4) ? last_hit : random.below(flight.bodies().size())];
  for (double flown = 0; flown < distance; flown += length(point_of(body.velocity))) {
    if (body.state != Body::State::kFalling || flight.landed()) return std::nullopt;
    flight.step();
  }
  return body;
}

bool add_bird(BirdsPuzzle& level, const Shot& shot, double hardness, Random& random) {
  Flight flight = leap_through(level, shot);
  const double distance = random.uniform(0.5, 1) * std::lerp(70'000, 1'000'000, hardness);
  const auto body = further_on(flight, distance, random);
  if (!body) return false;
  const Point ahead =
      std::polar(kBirdRadius * 1.3, std::arg(point_of(body->velocity)) + random.uniform(-0.7, 0.7));
  const Bird* follows = random.chance(0.25) ? &level.birds.back() : nullptr;
  BirdsPuzzle grown = level;
  grown.birds.push_back(
      bird_through(point_of(body->position) + ahead, flight.tick(), hardness, follows, random));
  // Tidying comes last, since looking for a meeting costs far more than a flight.
  if (!well_inside(grown.birds.back()) || !leap_through(grown, shot).won() || tidy(grown)) {
    return false;
  }
  level = std::move(grown);
  return true;
}

}  // namespace

std::optional<Draft> draft(double hardness, Random& random) {
  const double count = random.uniform(2 + (1.2 * hardness), 3.1 + (2.9 * hardness));
  const double x = random.uniform(200'000, 1'400'000);
  const Point target(x, random.uniform(200'000, 820'000));
  const Int ticks = std::llround(random.log_uniform(30, 300));
  const Point aside = random_point(35'000, random);
  const Shot shot{kReleaseTick, nearest_vec(launch_towards(target + aside, ticks))};

  BirdsPuzzle level{{bird_through(target, kReleaseTick + ticks, hardness, nullptr, random)}};
  if (check(shot) || !well_inside(level.birds[0]) || !leap_through(level, shot).won()) {
    return std::nullopt;
  }
  // With more birds, each link of the chain is made easier.
  const double link = hardness * std::pow(0.65, std::floor(count) - 2);
  for (int failures = 0; level.birds.size() < static_cast<std::size_t>(count);) {
    if (!add_bird(level, shot, link, random) && ++failures == kPlacingAttempts) return std::nullopt;
  }
  // The list's order would otherwise give away which bird to hit first.
  std::ranges::sort(level.birds, {}, [](const Bird& bird) { return std::pair(bird.x, bird.y); });
  return Draft{std::move(level), shot};
}

}  // namespace stonecutter::birds
