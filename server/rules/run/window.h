#pragma once

#include <algorithm>

#include "rules/game.h"

namespace stonecutter::rules {

// A range of difficulty, both ends included.
struct Window {
  int lowest = 0;
  int highest = kMaxDifficulty;

  [[nodiscard]] constexpr bool holds(int difficulty) const {
    return lowest <= difficulty && difficulty <= highest;
  }

  friend bool operator==(const Window&, const Window&) = default;
};

// Where the next level comes from. The top rises faster than the bottom, so a run gets slowly
// harder with a hard level now and then.
constexpr Window window_after(int levels_beaten) {
  return {std::min(700, 12 * levels_beaten), std::min(kMaxDifficulty, 150 + (30 * levels_beaten))};
}

}  // namespace stonecutter::rules
