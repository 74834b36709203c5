#pragma once

#include <vector>

#include "games/birds/rules/flight.h"

namespace stonecutter::birds {

struct ShotResult {
  bool won = false;
  Shot played;  // The shot as given, unless aim assist found a winning neighbour.
  std::vector<Hit> hits;
};

// The level and the shot must be valid.
ShotResult judge(const BirdsPuzzle& level, const Shot& shot, bool assist);

}  // namespace stonecutter::birds
