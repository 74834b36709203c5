#pragma once

#include "levels/play/simulated_player.h"

namespace stonecutter::bench {

// A second model of a player, which the rating never uses. Where levels::SimulatedPlayer adjusts
// one plan, this keeps a shortlist and mixes its members. Its hand has heavy tails and a lean that
// it never corrects, and grows no steadier. The two share only the PlayerView: how a level looks.
class Rival {
 public:
  Rival(const levels::PlayerView& view, const levels::Skill& skill, levels::Random random);

  rules::Try next_try();

 private:
  levels::Plan imagine();

  const levels::PlayerView* view_;
  levels::Skill skill_;
  levels::Random random_;
  double lean_;
  std::vector<levels::Candidate> shortlist_;  // Best first.
};

}  // namespace stonecutter::bench
