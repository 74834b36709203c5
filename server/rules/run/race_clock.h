#pragma once

#include "rules/game.h"

// How a race is timed, in milliseconds from its start.
namespace stonecutter::rules {

inline constexpr Int kLongestRace = 300'000;
inline constexpr Int kMillisecondsPerCut = 500;

// How long the try takes to play. It must have passed `check`.
Int playing_time(const Puzzle& puzzle, const Try& attempt);

// A racer's clock after a try that the server had at `arrival`. It is the time of a win, so sending
// tries faster than they can be played gains nothing. A try that takes it past kLongestRace is
// refused.
Int race_clock_after(Int clock, const Puzzle& puzzle, const Try& attempt, bool won, Int arrival);

}  // namespace stonecutter::rules
