#pragma once

#include <atomic>
#include <vector>

#include "service/api/authorizer.h"
#include "service/ports/player_store.h"
#include "service/ports/store_upkeep.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// Deletes players. They are gone at once for every reader, and their history follows in slices.
class Eraser {
 public:
  Eraser(const HandlerContext& context, PlayerStore& players, StoreUpkeep& store)
      : context_(context), players_(&players), store_(&store) {}

  // Commits the deletion together with `also`. Any thread may call it.
  Task<> erase(const Caller& caller, Id player, std::vector<Write> also = {});

  // These two are chores. Each returns whether it has more to do at once.
  Task<bool> erase_more();
  Task<bool> wipe_log();

 private:
  HandlerContext context_;
  PlayerStore* players_;
  StoreUpkeep* store_;
  Id last_ = kNoId;  // They take turns, so that a short history does not wait for a long one.
  std::atomic<bool> log_has_traces_ = true;  // A crash may have left some.
};

}  // namespace stonecutter::service
