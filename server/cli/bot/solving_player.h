#pragma once

#include <optional>

#include "levels/play/simulated_player.h"
#include "levels/proof.h"

namespace stonecutter::cli {

// Plays a game that has a solver and no simulated players. It has no way to slip, so it misses by
// sending the last level's solution.
class SolvingPlayer {
 public:
  SolvingPlayer(const levels::LevelTools& tools, const levels::Skill& skill)
      : tools_(&tools), chance_of_a_miss_(kMissesForEachSlip * skill.slip) {}

  // False if the solver finds no win.
  bool begin(const rules::Puzzle& puzzle) {
    auto solved = levels::solve(*tools_, {puzzle});
    if (!solved) return false;
    miss_ = std::exchange(win_, std::move(solved->win));
    if (miss_ && rules::judge(puzzle, *miss_, false).fault) miss_.reset();
    return true;
  }

  rules::Try next_try(levels::Random& random) const {
    return miss_ && random.chance(chance_of_a_miss_) ? *miss_ : *win_;
  }

 private:
  static constexpr double kMissesForEachSlip = 0.2;

  const levels::LevelTools* tools_;
  double chance_of_a_miss_;
  std::optional<rules::Try> win_;
  std::optional<rules::Try> miss_;
};

}  // namespace stonecutter::cli
