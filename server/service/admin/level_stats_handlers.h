#pragma once

#include "service/api/authorizer.h"
#include "service/ports/learning_store.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/level_stats.pb.h"

namespace stonecutter::service {

// The handler that tells designers how each level plays.
class LevelStatsHandlers {
 public:
  LevelStatsHandlers(const HandlerContext& context, LearningStore& store)
      : context_(context), store_(&store) {}

  Task<v1::ListLevelStatsResponse> list_level_stats(const Caller& caller,
                                                    const v1::ListLevelStatsRequest& request);

 private:
  HandlerContext context_;
  LearningStore* store_;
};

}  // namespace stonecutter::service
