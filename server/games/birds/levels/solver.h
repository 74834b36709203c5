#pragma once

#include "games/birds/rules/judge.h"
#include "levels/level_tools.h"

namespace stonecutter::birds {

using namespace levels;

// What one pixel of pull changes the velocity by, when a full pull is 290 pixels.
inline constexpr rules::Int kPixelOfPull = 50;

// The spacing of brute force at an effort of 1.
inline constexpr rules::Int kSweepSpacing = 120;

// Sweeps the aims, `spacing` apart in velocity, and returns the first that win, up to `enough`.
std::vector<Shot> brute_force(const BirdsPuzzle& level, rules::Int spacing, std::size_t enough);

// Trial and error, then brute force if that gives up. Of the wins found and `known`, which may be
// null, the most forgiving is chosen and moved to the middle of its winning aims.
std::optional<Solution> solve(const BirdsPuzzle& level, const Shot* known, int effort,
                              Random random);

}  // namespace stonecutter::birds
