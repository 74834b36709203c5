#include "games/birds/rules/flight.h"

#include <limits>
#include <utility>

#include "checked.h"
#include "games/birds/room.h"
#include "stonecutter/predict.h"

namespace stonecutter::predict {
namespace {

static_assert(kArenaWidth == birds::kArenaWidth && kArenaHeight == birds::kArenaHeight &&
              rules::Vec{kSlingshotX, kSlingshotY} == birds::kSlingshot &&
              kTicksPerSecond == birds::kTicksPerSecond &&
              kLastReleaseTick == birds::kLastReleaseTick &&
              kMaxLaunchSpeed == birds::kMaxLaunchSpeed);

Result<birds::BirdsPuzzle> birds_level_of(const v1::Level& level) {
  const auto puzzle = birds::Room::codec().puzzle_from(level);
  if (!puzzle) return refusal_of(puzzle.error(), "level");
  return puzzle->value.as<birds::BirdsPuzzle>();
}

Body body_of(const birds::Body& body) {
  return {narrow(body.position.x), narrow(body.position.y), narrow(body.velocity.x),
          narrow(body.velocity.y), narrow(body.radius),     static_cast<Body::State>(body.state)};
}

}  // namespace

Result<std::vector<Body>> birds_at(const v1::Level& level, int tick) {
  if (const auto fault = rules::check_range("", tick, 0, std::numeric_limits<int>::max()))
    return refusal_of(*fault, "tick");
  return birds_level_of(level).map([&](const birds::BirdsPuzzle& own) {
    std::vector<Body> bodies;
    bodies.reserve(own.birds.size());
    for (const birds::Bird& bird : own.birds) bodies.push_back(body_of({bird_at(bird, tick)}));
    return bodies;
  });
}

struct Flight::State {
  State(birds::BirdsPuzzle own, const birds::Shot& shot)
      : level(std::move(own)), flight(level, shot) {}

  birds::BirdsPuzzle level;
  birds::Flight flight;
};

Result<Flight> Flight::launch(const v1::Level& level, const v1::Shot& shot) {
  auto own = birds_level_of(level);
  if (!own) return tl::unexpected(own.error());
  const birds::Shot thrown{shot.release_tick(), {shot.vx(), shot.vy()}};
  if (const auto fault = birds::check(thrown)) return refusal_of(*fault, "move.shot");
  return Flight(std::make_unique<State>(std::move(*own), thrown));
}

Flight::Flight(std::unique_ptr<State> state) : state_(std::move(state)) {}
Flight::Flight(Flight&& other) noexcept = default;
Flight& Flight::operator=(Flight&& other) noexcept = default;
Flight::~Flight() = default;

bool Flight::step() {
  if (state_->flight.landed()) return false;
  state_->flight.step();
  return true;
}

int Flight::tick() const { return narrow(state_->flight.tick()); }

Body Flight::stone() const { return body_of(state_->flight.bodies().front()); }

std::vector<Body> Flight::birds() const {
  std::vector<Body> bodies;
  for (const auto& bird : state_->flight.bodies().subspan(1)) bodies.push_back(body_of(bird));
  return bodies;
}

std::vector<v1::Hit> Flight::hits() const {
  std::vector<v1::Hit> all;
  for (const auto& hit : state_->flight.hits()) {
    all.emplace_back().set_bird(narrow(hit.bird));
    all.back().set_tick(narrow(hit.tick));
  }
  return all;
}

bool Flight::won() const { return state_->flight.won(); }

}  // namespace stonecutter::predict
