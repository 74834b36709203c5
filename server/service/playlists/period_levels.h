#pragma once

#include <vector>

#include "service/playlists/playlist_change.h"
#include "service/support/attempt_queue.h"
#include "service/support/cache.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// What is asked of each period's levels in a fresh playlist.
FreshLevels::Order order_of(const v1::FreshLevels& fresh);

// The lists of playlists' periods. Any thread may call it.
class PeriodLevels {
 public:
  PeriodLevels(const HandlerContext& context, LevelStore& store, FreshLevels& fresh)
      : context_(context), store_(&store), fresh_(&fresh) {}

  // Whether `open` must be called before anyone plays.
  static bool awaits_opening(const Playlist& playlist, Time now);
  // Freezes the current period in the store, with its times and its levels. So no replica, whatever
  // its clock, changes what another has dealt.
  Task<> open(PlaylistNumber number, Time now);

  // Of a period that has been opened.
  Task<LevelNumber> level_at(const Playlist& playlist, Day day, int place);
  // In order. Empty for a window, or if fresh levels have not been made.
  Task<std::vector<LevelRecord>> list(const Playlist& playlist, Day day);
  // Makes a period's fresh levels, if it has none.
  Task<> make_ready(PlaylistNumber number, int period, FreshLevels::Urgency urgency);

 private:
  Task<> open_alone(PlaylistNumber number, Time now);
  // False if the period needs none.
  Task<bool> add_fresh_levels(const Playlist& playlist, int period, FreshLevels::Urgency urgency,
                              PlaylistChange& change);

  HandlerContext context_;
  LevelStore* store_;
  FreshLevels* fresh_;
  AttemptQueue openings_;
  Cache<std::int64_t, std::vector<LevelNumber>> lists_{kFreshListsCached};
};

}  // namespace stonecutter::service
