#pragma once

#include <memory>

#include "service/ports/store.h"
#include "service/support/async_mutex.h"
#include "service/support/cache.h"
#include "service/support/worker_pool.h"

namespace stonecutter::service {

// The levels of the daily challenge. They are made for their day alone, and never dealt otherwise.
// Any thread may call it.
class DailySets {
 public:
  explicit DailySets(Store& store);

  // Easiest first. A set that the store lacks is made now. Asking for one day also has the next
  // made in the background, so that nobody waits at midnight.
  Task<std::vector<LevelNumber>> levels(rules::Game game, Day day);

 private:
  Task<std::vector<LevelNumber>> find_or_make(BoardId board, WorkerPool& worker);

  Store* store_;
  Cache<std::int64_t, std::vector<LevelNumber>> cache_;
  AsyncMutex one_at_a_time_;
  WorkerPool urgent_;
  WorkerPool background_;
};

}  // namespace stonecutter::service
