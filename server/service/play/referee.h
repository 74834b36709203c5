#pragma once

#include "service/play/progress_key.h"
#include "service/play/turn.h"

namespace stonecutter::service {

// The handlers that deal levels and take moves. A move is applied exactly once without any lock:
// its commit holds only if the turn is still the one that was read.
class Referee {
 public:
  Referee(Store& store, Catalogue& catalogue, const Clock& clock);

  Task<v1::GetCurrentLevelResponse> get_current_level(const Caller& caller,
                                                      const v1::GetCurrentLevelRequest& request);
  Task<v1::SubmitMoveResponse> submit_move(const Caller& caller,
                                           const v1::SubmitMoveRequest& request);

 private:
  // From the store, and started there if it is the player's first visit.
  Task<ProgressRecord> load(ProgressKey key);
  // Nothing if another move took the turn first.
  Task<std::optional<v1::SubmitMoveResponse>> apply(ProgressRecord progress,
                                                    const rules::Move& move,
                                                    const v1::Move& as_sent);
  Task<v1::SubmitMoveResponse> replay(const ProgressRecord& progress, int turn,
                                      const rules::Move& move);

  void deal(ProgressRecord& progress);
  void remember(ProgressRecord progress);

  Store* store_;
  Catalogue* catalogue_;
  const Clock* clock_;
  // May be behind the store. That costs a failed commit and a read, never a wrong move.
  LruCache<ProgressKey, ProgressRecord, ProgressKeyHash> cache_;
};

}  // namespace stonecutter::service
