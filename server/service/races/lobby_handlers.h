#pragma once

#include "service/api/authorizer.h"
#include "service/races/race_updater.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter::service {

// The handlers for races that are joined by their code, and for leaving any race.
class LobbyHandlers {
 public:
  LobbyHandlers(const HandlerContext& context, RaceRepository& races, RaceUpdater& updater,
                bool require_identity)
      : context_(context),
        races_(&races),
        updater_(&updater),
        require_identity_(require_identity) {}

  Task<v1::CreateRaceResponse> create_race(const Caller& caller,
                                           const v1::CreateRaceRequest& request);
  Task<v1::JoinRaceResponse> join_race(const Caller& caller, const v1::JoinRaceRequest& request);
  Task<v1::StartRaceResponse> start_race(const Caller& caller, const v1::StartRaceRequest& request);
  Task<v1::LeaveRaceResponse> leave_race(const Caller& caller, const v1::LeaveRaceRequest& request);

 private:
  Task<Race> join_rematch(const Caller& caller, const std::string& last_id);
  // The one that the player is in, or else the first that is open, which may be new.
  Task<Race> rematch_of(const Race& last, Id player, Time now);
  Task<bool> seat(const Caller& caller, Race& race, Time now);

  template <typename Response>
  Task<Response> showing(const Race& race, Time now) {
    Response response;
    *response.mutable_race() = co_await races_->shown(race, now);
    co_return response;
  }

  HandlerContext context_;
  RaceRepository* races_;
  RaceUpdater* updater_;
  bool require_identity_;
};

}  // namespace stonecutter::service
