#pragma once

#include "service/views/display_names.h"
#include "service/views/feed.h"
#include "service/views/keyring.h"
#include "service/views/restrictions.h"

namespace stonecutter::service {

// What most handlers need. All of it outlives them.
struct HandlerContext {
  Store& store;
  const Clock& clock;
  Feed& feed;
  Keyring& keys;
  const Restrictions& restrictions;
  DisplayNames& names;
};

}  // namespace stonecutter::service
