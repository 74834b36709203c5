#pragma once

#include "service/limits.h"
#include "service/play/play_handlers.h"
#include "service/players/eraser.h"
#include "service/players/profile_handlers.h"
#include "service/races/race_updater.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handlers that hand over and erase what is kept about a player, for them or for an operator.
class PrivacyHandlers {
 public:
  struct Stores {
    AuditStore& audit;
    LearningStore& learned;
    PlayStore& play;
    PlayerStore& players;
    RaceStore& races;
  };

  PrivacyHandlers(const HandlerContext& context, Stores stores, ProfileHandlers& profiles,
                  PlayHandlers& play, RaceUpdater& updater, Eraser& eraser)
      : context_(context),
        stores_(stores),
        profiles_(&profiles),
        play_(&play),
        updater_(&updater),
        eraser_(&eraser) {}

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
  Task<> add_skills(Id player, v1::ExportPlayerResponse& response);

  // How much more a page can hold.
  struct Room {
    int items = kMovesPerExportPage;
    std::size_t bytes = kMostBytesInPage;
  };

  // Each returns where the next page begins in it, if it did not all fit.
  Task<std::optional<std::int64_t>> add_audit(Id player, std::int64_t latest,
                                              v1::ExportPlayerResponse& response);
  Task<std::optional<int>> add_history(const ProgressRecord& progress, int latest, Room& room,
                                       v1::ExportPlayerResponse& response);
  Task<v1::PlayerHistory> history_of(const ProgressRecord& progress,
                                     const std::vector<MoveRecord>& moves,
                                     const std::vector<RunRecord>& runs);

  HandlerContext context_;
  Stores stores_;
  ProfileHandlers* profiles_;
  PlayHandlers* play_;
  RaceUpdater* updater_;
  Eraser* eraser_;
};

}  // namespace stonecutter::service
