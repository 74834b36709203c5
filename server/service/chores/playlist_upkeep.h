#pragma once

#include <chrono>
#include <map>
#include <utility>

#include "service/playlists/period_levels.h"
#include "service/ports/store_upkeep.h"

namespace stonecutter::service {

// Makes the fresh levels of each playlist's next period, so that nobody waits when it opens. Of
// several replicas, only the leader does.
class PlaylistUpkeep {
 public:
  PlaylistUpkeep(const HandlerContext& context, const StoreUpkeep& store, PeriodLevels& levels)
      : context_(context), store_(&store), levels_(&levels) {}

  // Sees to one playlist. False if none needed it.
  Task<bool> make_next_ready();

 private:
  // What was last done for a playlist.
  struct Visit {
    std::pair<int, int> revision_and_period;  // The last period that should have levels.
    std::chrono::milliseconds next_due{};
  };

  Task<> make_ready(const Playlist& playlist, int current, Visit& visit);

  HandlerContext context_;
  const StoreUpkeep* store_;
  PeriodLevels* levels_;
  std::map<PlaylistNumber, Visit> visits_;
};

}  // namespace stonecutter::service
