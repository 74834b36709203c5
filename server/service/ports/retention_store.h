#pragma once

#include <cstdint>
#include <vector>

#include "service/ports/clock.h"
#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

namespace stonecutter::service {

// Removing what is no longer needed.

// A slice of all the moves, in about the order in which they were made.
struct OldMoves {
  struct Run {
    Id player = kNoId;
    Id id = kNoId;
  };

  // They are numbered above `after`, and up to `through`. The two are equal past the last move.
  std::int64_t after = 0;
  std::int64_t through = 0;
  Time before;  // Only moves before this are old.
  Time earliest;
  // Those with moves here that nothing needs: they have ended, count, are old, are no race's, have
  // no flag, and are beaten on each of their boards by another run of their player.
  std::vector<Run> spare_runs;
  bool has_warm_ups = false;  // Old moves that are part of no run.
};

// Removes the moves of those runs that are still spare, and the old warm-ups. Always holds.
struct RemoveMoves {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  OldMoves moves;
};

// Removes a slice of the feed's oldest changes, before the position. Holds if there were any.
struct TrimFeed {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  std::int64_t position = 0;
};

class RetentionStore {
 public:
  virtual ~RetentionStore() = default;

  virtual Task<OldMoves> old_moves(std::int64_t after, Time before, int limit) = 0;
};

}  // namespace stonecutter::service
