#pragma once

#include <string_view>

namespace stonecutter::rules {

// The part of a mode that the rules need: how a run is played, scored and ended.
struct Format {
  int levels = 0;  // A run ends when it has beaten so many.
  int tries = 5;   // For each level. 0 is unlimited.
  // Play never finishes: a run begins with a first win, and after its end another can begin.
  bool warm_up = false;
  bool skips = false;
  int wins_per_robot = 0;  // 0 for no robots.
  bool assist = false;
  bool points = true;
  int base_points = 10;  // For each try left, on top of a tenth of the level's difficulty.
  // What a player is told who moves once play has finished.
  std::string_view after_the_end = "the run has ended";
};

// Where tries are unlimited, a win is priced as if there were so many, less one for each miss.
inline constexpr int kPricedTries = 5;

constexpr int first_tries(const Format& format) {
  return format.tries > 0 ? format.tries : kPricedTries;
}

}  // namespace stonecutter::rules
