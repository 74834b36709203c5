#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "levels/level_tools.h"

namespace stonecutter::levels {

// The numbers are sent: they never change.
enum class Grade : std::uint8_t { kEasy = 1, kMedium = 2, kHard = 3, kExtreme = 4 };

constexpr Grade grade_of(int difficulty) {
  if (difficulty < 200) return Grade::kEasy;
  if (difficulty < 550) return Grade::kMedium;
  return difficulty < 800 ? Grade::kHard : Grade::kExtreme;
}

constexpr std::string_view name_of(Grade grade) {
  constexpr std::array kNames{"easy", "medium", "hard", "extreme"};
  return kNames.at(static_cast<std::size_t>(grade) - 1);
}

struct Rating {
  int difficulty = 0;
  int solver_effort = 0;        // The median of the solver's runs. 0 if nothing was measured.
  double first_try_chance = 0;  // Over simulated players of every skill.
  double typical_tries = 0;     // Their geometric mean.
  double aim_tolerance = 0;     // In degrees.
};

// Measures a solved puzzle with solver runs and simulated players. See docs/difficulty.md.
Rating rate(const Solution& solution, const PlayerView& view, Random random);

// Whether there is any use for a level of this difficulty.
using Wanted = std::function<bool(int)>;

// Lets a few players try the puzzle, at a fraction of the cost of rating it. False as soon as its
// rating is unlikely to be wanted, so it now and then turns down one that would have been.
bool shows_promise(const rules::Puzzle& puzzle, const PlayerView& view, const Wanted& wanted,
                   Random random);

}  // namespace stonecutter::levels
