#pragma once

#include <exception>
#include <vector>

#include "service/catalogue/fresh_levels.h"
#include "service/support/async_mutex.h"
#include "service/support/cache.h"
#include "service/views/per_program.h"

namespace stonecutter::service {

// The levels of the daily challenge. They are made for their day alone, or else taken from the
// reserve, and never dealt otherwise. Any thread may call it.
class DailySets {
 public:
  DailySets(LevelStore& store, Feed& feed, const Games& games, FreshLevels& fresh);

  // Easiest first. A set that the store lacks is made now. If the game can generate, asking for one
  // day also has the next made in the background, so that nobody waits at midnight.
  Task<std::vector<LevelNumber>> levels(GameNumber game, Day day);

 private:
  struct Maker {
    AsyncMutex one_at_a_time;
    // Those who waited for a set that could not be made share its failure.
    std::atomic<int> failures = 0;
    GameNumber failed_game = kNoGame;
    std::exception_ptr failure;
  };

  Task<std::vector<LevelNumber>> find_or_make(const HostedGame& game, Day day,
                                              FreshLevels::Urgency urgency);
  Task<> make_ahead(const HostedGame& game, Day day);

  LevelStore* store_;
  Feed* feed_;
  const Games* games_;
  FreshLevels* fresh_;
  Cache<std::int64_t, std::vector<LevelNumber>> cache_;
  PerProgram<Maker> makers_;
};

}  // namespace stonecutter::service
