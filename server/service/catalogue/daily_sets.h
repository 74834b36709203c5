#pragma once

#include <exception>
#include <vector>

#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/support/async_mutex.h"
#include "service/support/cache.h"
#include "service/support/worker_pool.h"
#include "service/views/per_program.h"

namespace stonecutter::service {

// The levels of the daily challenge. They are made for their day alone, or else taken from the
// reserve, and never dealt otherwise. Any thread may call it.
class DailySets {
 public:
  DailySets(LevelStore& store, Feed& feed, const Games& games, Catalogue& catalogue,
            RaceReserve& reserve);

  // Easiest first. A set that the store lacks is made now. If the game can generate, asking for one
  // day also has the next made in the background, so that nobody waits at midnight.
  Task<std::vector<LevelNumber>> levels(GameNumber game, Day day);
  // Gives up on the sets that nobody is waiting for.
  void stop();

 private:
  struct Maker {
    AsyncMutex one_at_a_time;
    WorkerPool urgent{1, 1, WorkerPool::Priority::kNormal};
    WorkerPool background{1, kDailySetsCached, WorkerPool::Priority::kLowest};
    // Those who waited for a set that could not be made share its failure.
    std::atomic<int> failures = 0;
    GameNumber failed_game = kNoGame;
    std::exception_ptr failure;
  };

  Task<std::vector<LevelNumber>> find_or_make(const HostedGame& game, Day day, WorkerPool& worker);
  Task<> make_ahead(const HostedGame& game, Day day, WorkerPool& worker);
  Task<std::vector<v1::Level>> generate_unseen(const HostedGame& game, WorkerPool& worker);
  // The levels that `made` is short of. Throws a Refusal if there are too few.
  std::vector<RaceReserve::Hold> draw_the_rest(const HostedGame& game, std::size_t made);

  LevelStore* store_;
  Feed* feed_;
  const Games* games_;
  Catalogue* catalogue_;
  RaceReserve* reserve_;
  Cache<std::int64_t, std::vector<LevelNumber>> cache_;
  PerProgram<Maker> makers_;
};

}  // namespace stonecutter::service
