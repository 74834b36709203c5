#pragma once

#include "service/api/authorizer.h"
#include "service/catalogue/catalogue.h"
#include "stonecutter/v1/level_service.pb.h"

namespace stonecutter::service {

// The handlers of LevelService.
class LevelHandlers {
 public:
  LevelHandlers(Store& store, const Clock& clock, Catalogue& catalogue)
      : store_(&store), clock_(&clock), catalogue_(&catalogue) {}

  Task<v1::GetLevelResponse> get_level(const Caller& caller, const v1::GetLevelRequest& request);
  Task<v1::FindLevelsResponse> find_levels(const Caller& caller,
                                           const v1::FindLevelsRequest& request);
  Task<v1::CheckMoveResponse> check_move(const Caller& caller, const v1::CheckMoveRequest& request);

 private:
  Store* store_;
  const Clock* clock_;
  Catalogue* catalogue_;
};

}  // namespace stonecutter::service
