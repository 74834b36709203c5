#pragma once

#include <atomic>
#include <vector>

#include "service/api/authorizer.h"
#include "service/identity/carry_overs.h"
#include "service/ports/player_store.h"
#include "service/ports/store_upkeep.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// Deletes players. They are gone at once for every reader, and their history follows in slices.
class Eraser {
 public:
  Eraser(const HandlerContext& context, PlayerStore& players, StoreUpkeep& store,
         CarryOvers& carry_overs)
      : context_(context), players_(&players), store_(&store), carry_overs_(&carry_overs) {}

  // Commits the deletion together with `also`. Any thread may call it.
  Task<> erase(const Caller& caller, Id player, std::vector<Write> also = {});

  // These are chores. Each returns whether it has more to do at once.
  Task<bool> erase_more();
  Task<bool> forget_identities();
  Task<bool> wipe_log();

 private:
  HandlerContext context_;
  PlayerStore* players_;
  StoreUpkeep* store_;
  CarryOvers* carry_overs_;
  Id last_ = kNoId;  // They take turns, so that a short history does not wait for a long one.
  std::atomic<bool> log_has_traces_ = true;  // A crash may have left some.
};

}  // namespace stonecutter::service
