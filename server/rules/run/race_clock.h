#pragma once

#include <algorithm>

#include "rules/game.h"

// How a race is timed, in milliseconds from its start.
namespace stonecutter::rules {

inline constexpr Int kLongestRace = 300'000;

// A racer's clock after a try that the server had at `arrival`. It is the time of a win, so sending
// tries faster than they can be played gains nothing. A try that takes it past kLongestRace is
// refused.
inline Int race_clock_after(Int clock, const Puzzle& puzzle, const Verdict& verdict, Int arrival) {
  clock += playing_time(puzzle, verdict);
  return verdict.won ? std::max(clock, arrival) : clock;
}

}  // namespace stonecutter::rules
