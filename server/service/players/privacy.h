#pragma once

#include "service/catalogue/catalogue.h"
#include "service/players/profiles.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handlers that hand over and erase what is kept about a player, for them or for an operator.
class Privacy {
 public:
  Privacy(const Shared& shared, Profiles& profiles, Catalogue& catalogue)
      : shared_(shared), profiles_(&profiles), catalogue_(&catalogue) {}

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
                                     const std::vector<MoveRecord>& moves);

  Shared shared_;
  Profiles* profiles_;
  Catalogue* catalogue_;
};

v1::AuditEvent to_message(const AuditRecord& record);

}  // namespace stonecutter::service
