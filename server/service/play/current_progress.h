#pragma once

#include "service/play/play_mode.h"
#include "service/play/progress_key.h"
#include "service/support/cache.h"
#include "service/views/feed.h"
#include "service/views/watched_clock.h"

namespace stonecutter::service {

// Where each player stands in the current period of each mode. Any thread may call it.
class CurrentProgress {
 public:
  CurrentProgress(PlayStore& store, Feed& feed, const WatchedClock& clock);

  // It may be behind the store. That costs a failed commit and a read, never a wrong move.
  std::optional<ProgressRecord> cached(const PlayMode& mode, ProgressKey key, Time now);
  // From the store. If the period has none yet, this deals its first level and commits it. The
  // mode must be open.
  Task<ProgressRecord> resume_or_begin(const PlayMode& mode, ProgressKey key, Time now);
  // It must have been committed.
  void remember(ProgressRecord progress);

 private:
  [[nodiscard]] bool is_current(const PlayMode& mode, const std::optional<ProgressRecord>& progress,
                                Time now) const;
  Task<> begin_period(const PlayMode& mode, ProgressKey key,
                      const std::optional<ProgressRecord>& old, Time now);
  // Latest first.
  Task<std::vector<RunRecord>> runs_of_period(const PlayMode& mode, ProgressKey key, Day day);
  // The run's progress, if it was set aside and nothing has been played since.
  Task<std::optional<ProgressRecord>> resumable(const RunRecord& run);

  PlayStore* store_;
  Feed* feed_;
  const WatchedClock* clock_;
  Cache<ProgressKey, ProgressRecord, ProgressKeyHash> cache_;
};

}  // namespace stonecutter::service
