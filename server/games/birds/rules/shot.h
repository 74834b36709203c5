#pragma once

#include "games/birds/rules/constants.h"
#include "rules/game.h"

namespace stonecutter::birds {

struct Shot {
  Int release_tick = 0;
  Vec velocity;

  // NOLINTNEXTLINE(google-explicit-constructor): it is one.
  operator Try() const { return Try::holding(*this); }
  friend bool operator==(const Shot&, const Shot&) = default;
};

constexpr bool within_launch_speed(Vec velocity) {
  return length_squared(velocity) <= kMaxLaunchSpeed * kMaxLaunchSpeed;
}

[[nodiscard]] Check check(const Shot& shot);

}  // namespace stonecutter::birds
