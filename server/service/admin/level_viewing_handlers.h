#pragma once

#include "service/admin/level_stats_handlers.h"
#include "service/catalogue/level_pictures.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handlers of AdminService that show one level, secret or not.
class LevelViewingHandlers {
 public:
  LevelViewingHandlers(const HandlerContext& context, LevelStore& store, LevelStatsHandlers& stats,
                       LevelPictures& pictures)
      : context_(context), store_(&store), stats_(&stats), pictures_(&pictures) {}

  Task<v1::AdminServiceGetLevelResponse> get(const Caller& caller,
                                             const v1::AdminServiceGetLevelRequest& request);
  Task<v1::AdminServiceDrawLevelResponse> draw(const Caller& caller,
                                               const v1::AdminServiceDrawLevelRequest& request);

 private:
  // Whether the level is secret. If so, the audit log has an entry for this look when it returns.
  Task<bool> note_if_secret(const Caller& caller, const char* action, const LevelRecord& level);

  HandlerContext context_;
  LevelStore* store_;
  LevelStatsHandlers* stats_;
  LevelPictures* pictures_;
  KeyedMutex noting_;
  // By operator, action and game, in the time elapsed.
  Cache<std::string, Time> covered_until_{kRateKeysRemembered};
};

}  // namespace stonecutter::service
