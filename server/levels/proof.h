#pragma once

#include <cstdint>
#include <string>

#include <tl/expected.hpp>

#include "levels/rating.h"

namespace stonecutter::levels {

// A level that is fit to be dealt: its solution has won under the rules, without assist.
struct ProvedLevel {
  rules::Puzzle puzzle;
  rules::Try solution;
  Rating rating;
};

// Both are seeded by the puzzle itself, so that a level gets the same result wherever it is
// proved. Another `seed` gives a second opinion. The error says why the level is not fit.
tl::expected<Solution, std::string> solve(const LevelTools& tools, const Draft& draft,
                                          std::uint64_t seed = 0);
tl::expected<ProvedLevel, std::string> prove(const LevelTools& tools, const Draft& draft,
                                             std::uint64_t seed = 0);

// One attempt at a new level of about this difficulty. Many attempts give nothing, and many levels
// miss their aim. A draft that is unlikely to be `wanted` is dropped before it is solved and rated.
// The game must be able to draft.
std::optional<ProvedLevel> generate_one(const LevelTools& tools, int difficulty,
                                        const Wanted& wanted, Random random);

}  // namespace stonecutter::levels
