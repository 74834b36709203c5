#pragma once

#include <vector>

#include "levels/proof.h"

namespace stonecutter::bench {

// A generated level, measured again in ways that did not go into making it.
struct SecondOpinion {
  int difficulty_again = 0;
  double rival_tries = 0;
  int single_run_effort = 0;
  std::vector<int> average_player_tries;
  bool pixel_exact = false;
  bool wins_uncut = false;
  bool par_beaten = false;
};

inline constexpr int kLongPatience = 20;

SecondOpinion second_opinion(const levels::ProvedLevel& level, levels::Random random);

}  // namespace stonecutter::bench
