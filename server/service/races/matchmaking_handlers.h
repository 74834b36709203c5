#pragma once

#include "service/api/authorizer.h"
#include "service/races/race_updater.h"
#include "service/support/async_mutex.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter::service {

// The handler for rated races. Searches wait in the store, and each call tries to match its own, so
// there is no queue in memory and any replica can serve the next call.
class MatchmakingHandlers {
 public:
  MatchmakingHandlers(const HandlerContext& context, RaceStore& store, RaceRepository& races,
                      RaceUpdater& updater, bool require_identity)
      : context_(context),
        store_(&store),
        races_(&races),
        updater_(&updater),
        require_identity_(require_identity) {}

  Task<v1::FindRaceResponse> find_race(const Caller& caller, const v1::FindRaceRequest& request);

 private:
  Task<> try_to_match(const HostedGame& game, const Seat& own);

  HandlerContext context_;
  RaceStore* store_;
  RaceRepository* races_;
  RaceUpdater* updater_;
  bool require_identity_;
  // Calls side by side would all choose the same opponents, and all but one would fail. One
  // for each hosted game, in their order.
  std::vector<AsyncMutex> one_at_a_time_{context_.games.hosted().size()};
};

}  // namespace stonecutter::service
