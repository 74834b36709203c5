#pragma once

#include "service/views/display_names.h"
#include "service/views/feed.h"
#include "service/views/games.h"
#include "service/views/keyring.h"
#include "service/views/restrictions.h"

namespace stonecutter::service {

// What most handlers need: the time, the way to commit, and the views. All of it outlives them.
struct HandlerContext {
  const Clock& clock;
  Feed& feed;
  const Games& games;
  Keyring& keys;
  const Restrictions& restrictions;
  DisplayNames& names;
};

}  // namespace stonecutter::service
