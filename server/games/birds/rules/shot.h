#pragma once

#include "games/birds/rules/constants.h"
#include "rules/fault.h"

namespace stonecutter::rules::birds {

struct Shot {
  Int release_tick = 0;
  Vec velocity;

  friend bool operator==(const Shot&, const Shot&) = default;
};

constexpr bool within_launch_speed(Vec velocity) {
  return length_squared(velocity) <= kMaxLaunchSpeed * kMaxLaunchSpeed;
}

[[nodiscard]] Check check(const Shot& shot);

}  // namespace stonecutter::rules::birds
