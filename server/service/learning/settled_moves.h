#pragma once

#include "service/ports/move_log_store.h"

namespace stonecutter::service {

// How far the log of moves can be followed without missing one that is still being committed.
struct SettledMoves {
  std::int64_t last_committed = 0;
  // No move will ever appear below it. False if some commits have not ended in time.
  bool gaps_are_final = false;
};

Task<SettledMoves> settled_moves(MoveLogStore& store);

}  // namespace stonecutter::service
