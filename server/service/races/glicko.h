#pragma once

#include <span>

#include "service/ports/race_store.h"

// Glicko-2, from Mark Glickman's "Example of the Glicko-2 system".
namespace stonecutter::service {

struct Pairing {
  Glicko opponent;
  double score = 0;  // 1 for a win, 0.5 for a draw, 0 for a loss.
};

// After one rating period, with at least one game in it.
Glicko after_games(const Glicko& own, std::span<const Pairing> games);

// After so many periods with none. It is never less certain than a newcomer's.
Glicko after_rest(const Glicko& own, double periods);

}  // namespace stonecutter::service
