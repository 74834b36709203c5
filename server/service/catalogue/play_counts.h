#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "service/support/async_mutex.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// Counts tries by difficulty, for operators. A write for each move would slow them all, so a crash
// loses the counts since the last `save`. Any thread may call it.
class PlayCounts {
 public:
  PlayCounts(LevelStore& store, Feed& feed) : store_(&store), feed_(&feed) {}

  void count(GameNumber game, int difficulty, bool won);
  Task<> save();
  // The store's and this server's unsaved ones, so a band may come twice.
  Task<std::vector<PlayCount>> all();

 private:
  using Counts = std::map<std::pair<GameNumber, int>, PlayCount>;

  void add(const PlayCount& more);
  // A copy, and with `take` the only one.
  Counts unsaved(bool take);

  LevelStore* store_;
  Feed* feed_;
  AsyncMutex saving_;  // While counts are on their way to the store, they are in neither place.
  std::mutex mutex_;
  Counts unsaved_;
};

}  // namespace stonecutter::service
