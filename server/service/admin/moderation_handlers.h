#pragma once

#include "service/boards/replay_handlers.h"
#include "service/players/profile_handlers.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handlers of AdminService that moderate players and their runs. Each action is committed
// together with its entry in the audit log.
class ModerationHandlers {
 public:
  ModerationHandlers(const HandlerContext& context, AuditStore& audit, PlayStore& play,
                     ProfileHandlers& profiles, ReplayHandlers& replays, RaceUpdater& updater)
      : context_(context),
        audit_(&audit),
        play_(&play),
        profiles_(&profiles),
        replays_(&replays),
        updater_(&updater) {}

  Task<v1::ListFlaggedRunsResponse> list_flagged_runs(const Caller& caller,
                                                      const v1::ListFlaggedRunsRequest& request);
  Task<v1::AdminServiceGetReplayResponse> get_replay(
      const Caller& caller, const v1::AdminServiceGetReplayRequest& request);
  Task<v1::VoidRunResponse> void_run(const Caller& caller, const v1::VoidRunRequest& request);
  Task<v1::RestoreRunResponse> restore_run(const Caller& caller,
                                           const v1::RestoreRunRequest& request);
  Task<v1::BanPlayerResponse> ban_player(const Caller& caller, const v1::BanPlayerRequest& request);
  Task<v1::UnbanPlayerResponse> unban_player(const Caller& caller,
                                             const v1::UnbanPlayerRequest& request);
  Task<v1::RenamePlayerResponse> rename_player(const Caller& caller,
                                               const v1::RenamePlayerRequest& request);
  Task<v1::ListAuditEventsResponse> list_audit_events(const Caller& caller,
                                                      const v1::ListAuditEventsRequest& request);

 private:
  // Returns the run's player.
  Task<Id> set_status(const Caller& caller, const char* action, const std::string& run_id,
                      RunStatus status, const std::string& reason);
  Task<> set_banned(const Caller& caller, const char* action, const std::string& player_id,
                    bool banned, const std::string& reason);

  HandlerContext context_;
  AuditStore* audit_;
  PlayStore* play_;
  ProfileHandlers* profiles_;
  ReplayHandlers* replays_;
  RaceUpdater* updater_;
};

}  // namespace stonecutter::service
