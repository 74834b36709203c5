#pragma once

#include <vector>

#include "service/catalogue/fresh_levels.h"
#include "service/support/attempt_queue.h"
#include "service/support/cache.h"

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
  Task<std::vector<LevelNumber>> load(const HostedGame& game, Day day);
  Task<std::vector<LevelNumber>> find_or_make(const HostedGame& game, Day day,
                                              FreshLevels::Urgency urgency);
  Task<> make_ahead(const HostedGame& game, Day day);

  LevelStore* store_;
  Feed* feed_;
  const Games* games_;
  FreshLevels* fresh_;
  Cache<std::int64_t, std::vector<LevelNumber>> cache_;
  AttemptQueue loads_by_game_;
};

}  // namespace stonecutter::service
