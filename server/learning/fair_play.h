#pragma once

#include <optional>
#include <string>
#include <vector>

#include "learning/state.h"

// Signs in a player's results that a program made their moves. docs/verification.md has the method
// and its error rates.
namespace stonecutter::learning {

// A move in a ranked mode.
struct RankedMove {
  Move move;
  int mode = 0;
  std::int64_t run = 0;  // 0 between runs.
  // The run's.
  int levels_beaten = 0;
  int score = 0;
};

// What the best plausible player does, until a game's own players show it. Without one of these,
// nobody is judged by it until then.
struct FirstBar {
  std::optional<double> skill;  // Against rated difficulty.
  std::optional<int> score;     // In this mode.
};

struct Finding {
  std::string evidence;
  std::vector<std::int64_t> runs;  // Those that it rests on.
};

// Call it before `learn`. `scores` are those of the mode's runs, or null if a list bounds them.
// Only a win can give a finding.
std::optional<Finding> judge(const RankedMove& ranked, const Subjects& subjects,
                             const FirstBar& first, Histogram* scores);

// For when a moderator has cleared the player.
void forget_suspicion(PlayerState& player);

}  // namespace stonecutter::learning
