#pragma once

#include "service/play/play_handlers.h"
#include "service/players/profile_handlers.h"
#include "service/races/race_updater.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handlers that hand over and erase what is kept about a player, for them or for an operator.
class PrivacyHandlers {
 public:
  struct Stores {
    AuditStore& audit;
    PlayStore& play;
    PlayerStore& players;
    RaceStore& races;
  };

  PrivacyHandlers(const HandlerContext& context, Stores stores, ProfileHandlers& profiles,
                  PlayHandlers& play, RaceUpdater& updater)
      : context_(context),
        stores_(stores),
        profiles_(&profiles),
        play_(&play),
        updater_(&updater) {}

  Task<v1::ExportPlayerResponse> export_player(const Caller& caller,
                                               const v1::ExportPlayerRequest& request);
  Task<v1::DeletePlayerResponse> delete_player(const Caller& caller,
                                               const v1::DeletePlayerRequest& request);
  Task<v1::AdminServiceExportPlayerResponse> export_named_player(
      const Caller& caller, const v1::AdminServiceExportPlayerRequest& request);
  Task<v1::AdminServiceDeletePlayerResponse> delete_named_player(
      const Caller& caller, const v1::AdminServiceDeletePlayerRequest& request);

 private:
  Task<v1::ExportPlayerResponse> page_of(Id player, const std::string& page_token);
  Task<> add_account(Id player, v1::ExportPlayerResponse& response);
  Task<v1::PlayerHistory> history_of(const ProgressRecord& progress,
                                     const std::vector<MoveRecord>& moves, TurnRange turns);

  HandlerContext context_;
  Stores stores_;
  ProfileHandlers* profiles_;
  PlayHandlers* play_;
  RaceUpdater* updater_;
};

v1::AuditEvent to_message(const AuditRecord& record);

}  // namespace stonecutter::service
