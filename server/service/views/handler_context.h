#pragma once

#include "service/views/display_names.h"
#include "service/views/feed.h"
#include "service/views/games.h"
#include "service/views/keyring.h"
#include "service/views/playlists.h"
#include "service/views/restrictions.h"
#include "service/views/watched_clock.h"

namespace stonecutter::service {

class BulkWork;

// What most handlers need: the time, the way to commit, the views, and the threads for bulk work.
// All of it outlives them.
struct HandlerContext {
  const WatchedClock& clock;
  Feed& feed;
  const Games& games;
  const Playlists& playlists;
  Keyring& keys;
  const Restrictions& restrictions;
  DisplayNames& names;
  BulkWork& bulk;
};

}  // namespace stonecutter::service
