#pragma once

#include <optional>

#include "levels/random.h"
#include "rules/run/run.h"

namespace stonecutter::levels {

// Whether a simulated player skips or spends a robot rather than trying, after so many misses on
// this level. What it chooses is always allowed.
inline std::optional<rules::Command> choose_command(const rules::RunState& state, int misses,
                                                    Random& random) {
  constexpr int kMissesBeforeMovingOn = 8;
  if (state.phase != rules::Phase::kPlaying) {
    return misses >= kMissesBeforeMovingOn ? std::optional(rules::Command::kSkip) : std::nullopt;
  }
  if (state.tries == 1)
    return state.robots > 0 ? std::optional(rules::Command::kRobot) : std::nullopt;
  return misses >= 2 && random.chance(0.2) ? std::optional(rules::Command::kSkip) : std::nullopt;
}

}  // namespace stonecutter::levels
