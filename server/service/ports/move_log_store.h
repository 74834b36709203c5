#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "service/ports/play_store.h"

// Everyone's moves in one order. Each has a number that no other is ever given. Numbers rise, with
// gaps, but may be committed out of order.
namespace stonecutter::service {

struct MovesInFlight {
  std::int64_t last_committed = 0;
  // Any move that is yet to appear below that is in one of these transactions.
  std::vector<std::string> transactions;
};

struct LoggedMove {
  std::int64_t number = 0;
  ProgressKey key;
  MoveRecord move;
  int difficulty = 0;
  bool erased = false;  // Its player has been deleted, so it is about to go.
};

// Of one moment.
struct MoveLogSlice {
  std::vector<LoggedMove> moves;
  std::int64_t last_given = 0;    // No move, here or gone, has a higher number.
  std::int64_t last_removed = 0;  // The same, of those that were removed for their age.
};

class MoveLogStore {
 public:
  virtual ~MoveLogStore() = default;

  virtual Task<MovesInFlight> moves_in_flight() = 0;
  // Both ends are included.
  virtual Task<MoveLogSlice> move_log(std::int64_t first, std::int64_t last, int limit) = 0;
};

}  // namespace stonecutter::service
