#pragma once

#include <memory>

#include "service/support/async_mutex.h"
#include "service/support/cache.h"
#include "service/support/worker_pool.h"
#include "service/views/games.h"

namespace stonecutter::service {

// The levels of the daily challenge. They are made for their day alone, and never dealt otherwise.
// Any thread may call it.
class DailySets {
 public:
  DailySets(LevelStore& store, Feed& feed, const Games& games);

  // Easiest first. A set that the store lacks is made now. Asking for one day also has the next
  // made in the background, so that nobody waits at midnight.
  Task<std::vector<LevelNumber>> levels(GameNumber game, Day day);

 private:
  Task<std::vector<LevelNumber>> find_or_make(BoardId board, WorkerPool& worker);

  LevelStore* store_;
  Feed* feed_;
  const Games* games_;
  Cache<std::int64_t, std::vector<LevelNumber>> cache_;
  AsyncMutex one_at_a_time_;
  WorkerPool urgent_;
  WorkerPool background_;
};

}  // namespace stonecutter::service
