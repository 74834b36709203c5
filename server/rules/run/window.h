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

// Where a run's next level comes from. In endless play the top rises faster than the bottom, so a
// run gets slowly harder with a hard level now and then.
struct RisingWindow {
  struct Edge {
    int start = 0;
    int step = 0;
    int limit = 0;

    [[nodiscard]] constexpr int after(int levels_beaten) const {
      return std::min(limit, start + (step * levels_beaten));
    }
  };

  Edge low{0, 12, 700};
  Edge high{150, 30, kMaxDifficulty};

  [[nodiscard]] constexpr Window after(int levels_beaten) const {
    return {low.after(levels_beaten), high.after(levels_beaten)};
  }
};

constexpr Window window_after(int levels_beaten) { return RisingWindow().after(levels_beaten); }

}  // namespace stonecutter::rules
