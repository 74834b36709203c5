#pragma once

#include <array>
#include <string_view>

#include "levels/play/hill_climber.h"

namespace stonecutter::levels {

struct Skill {
  std::string_view name;
  int plans_per_try;  // How many plans it weighs before each try.
  double slip;        // The standard deviation of its hand, on the scale of a plan.
};

inline constexpr std::array<Skill, 3> kSkills{
    {{"novice", 3, 1.5}, {"average", 6, 1.0}, {"expert", 12, 0.5}}};

// A simulated player in front of one level. It weighs a few plans, plays the best with an unsteady
// hand, and learns from a miss: it doubts that plan and takes more care.
class SimulatedPlayer {
 public:
  // The view must outlive it.
  SimulatedPlayer(const PlayerView& view, const Skill& skill, Random random);

  // Calling this again means that the last try missed.
  rules::Try next_try();

 private:
  const PlayerView* view_;
  Skill skill_;
  Random random_;
  HillClimber climber_;
  double care_ = 1;
};

// The tries that a player takes to win with aim assist on, or `patience` + 1 if it gives up.
template <typename AnyPlayer>
int tries_to_win(AnyPlayer player, const rules::Puzzle& puzzle, int patience) {
  int tries = 1;
  while (tries <= patience && !rules::judge(puzzle, player.next_try(), true).won) ++tries;
  return tries;
}

}  // namespace stonecutter::levels
