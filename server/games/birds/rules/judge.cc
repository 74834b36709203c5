#include "games/birds/rules/judge.h"

#include <array>

#include "games/birds/rules/leap.h"

namespace stonecutter::birds {
namespace {

// Thousandths of the velocity, added at right angles to it and along it. 9 is about half a degree.
struct Nudge {
  Int turn;
  Int push;
};

constexpr std::array<Nudge, 8> kAssists{
    {{9, 0}, {-9, 0}, {0, 10}, {0, -10}, {9, 10}, {9, -10}, {-9, 10}, {-9, -10}}};

Vec nudged(Vec velocity, Nudge nudge) {
  const Vec left{-velocity.y, velocity.x};
  return velocity + round_div((left * nudge.turn) + (velocity * nudge.push), 1'000);
}

ShotResult verdict_of(const Flight& flight, const Shot& shot) {
  return {flight.won(), shot, {flight.hits().begin(), flight.hits().end()}};
}

}  // namespace

ShotResult judge(const BirdsPuzzle& level, const Shot& shot, bool assist) {
  const Flight own = leap_through(level, shot);
  if (assist && !own.won()) {
    for (const Nudge nudge : kAssists) {
      const Shot neighbour{shot.release_tick, nudged(shot.velocity, nudge)};
      if (!within_launch_speed(neighbour.velocity)) continue;
      const Flight helped = leap_through(level, neighbour);
      if (helped.won()) return verdict_of(helped, neighbour);
    }
  }
  return verdict_of(own, shot);
}

}  // namespace stonecutter::birds
