#pragma once

#include <vector>

#include "games/birds/rules/flight.h"

namespace stonecutter::rules::birds {

struct Verdict {
  bool won = false;
  Shot played;  // The shot as given, unless aim assist found a winning neighbour.
  std::vector<Hit> hits;
};

// The level and the shot must be valid.
Verdict judge(const Level& level, const Shot& shot, bool assist);

}  // namespace stonecutter::rules::birds
