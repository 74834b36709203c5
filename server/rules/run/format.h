#pragma once

#include <string_view>

#include "rules/game.h"

namespace stonecutter::rules {

// The part of a mode that the rules need: how a run is played, scored and ended.
struct Format {
  int levels = 0;  // A run ends when it has come through so many.
  // The levels are one list for everyone, so a skip passes one of them instead of asking for
  // another.
  bool list = false;
  int tries = 5;  // For each level. 0 is unlimited.
  // Play never finishes: a run begins with a first win, and after its end another can begin.
  bool warm_up = false;
  bool skips = false;
  int wins_per_robot = 0;  // 0 for no robots.
  bool assist = false;
  bool points = true;
  int base_points = 10;  // For each try left, on top of a tenth of the level's difficulty.
  int runs = 1;          // For each period. 0 is unlimited.
  int most_moves = 0;    // A run ends with the last of so many. 0 is unlimited.
  // What a player is told who moves once play has finished.
  std::string_view after_the_end = "the run has ended";
};

// No run scores more. A ranking packs a score and its time into one word.
inline constexpr int kMostPoints = (1 << 20) - 1;

// Where tries are unlimited, a win is priced as if there were so many, less one for each miss.
inline constexpr int kPricedTries = 5;

constexpr int first_tries(const Format& format) {
  return format.tries > 0 ? format.tries : kPricedTries;
}

// With every level as hard as can be, and won at the first try.
constexpr Int highest_score(const Format& format) {
  return Int{format.levels} * first_tries(format) * (format.base_points + (kMaxDifficulty / 10));
}

}  // namespace stonecutter::rules
