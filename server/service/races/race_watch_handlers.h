#pragma once

#include "service/api/api.h"
#include "service/api/rate_limiter.h"
#include "service/races/race_updater.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter::service {

// The handlers that show a race to its racers and to spectators.
class RaceWatchHandlers {
 public:
  RaceWatchHandlers(const HandlerContext& context, RaceStore& store, RaceRepository& races,
                    RaceUpdater& updater, RaceBroadcast& broadcast, Rate events_by_address)
      : context_(context),
        store_(&store),
        races_(&races),
        updater_(&updater),
        broadcast_(&broadcast),
        pace_(real_time_, events_by_address, "events") {}

  Task<v1::GetRaceResponse> get_race(const Caller& caller, const v1::GetRaceRequest& request);
  Task<> watch_race(const Caller& caller, const v1::WatchRaceRequest& request, const Send& send);

 private:
  Task<Race> race_meant(Id player, const std::string& id, const std::string& code, int after_event);
  // Until the caller's address may be sent so many more.
  Task<> wait_for_turn(const Caller& caller, int events);
  // Null for a message with no event. Returns whether it was the last.
  Task<bool> report(const Caller& caller, Id race, const RaceEventRecord* record, const Send& send);

  HandlerContext context_;
  RaceStore* store_;
  RaceRepository* races_;
  RaceUpdater* updater_;
  RaceBroadcast* broadcast_;
  SystemClock real_time_;
  RateLimiter pace_;
};

}  // namespace stonecutter::service
