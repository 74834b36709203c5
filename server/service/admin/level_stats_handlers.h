#pragma once

#include "service/api/authorizer.h"
#include "service/api/page.h"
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
  Task<v1::LevelStats> stats_of(const Caller& caller, const LevelRecord& level);

 private:
  struct Row {
    LevelNumber number = 0;
    v1::LevelStats stats;
  };

  // Each sets all of the response but its levels, and returns those of the page.
  Task<std::vector<Row>> in_order_of_age(const Caller& caller, const LevelFilter& filter,
                                         v1::LevelOrder order, const Page& page,
                                         v1::ListLevelStatsResponse& response);
  Task<std::vector<Row>> ranked(const Caller& caller, const LevelFilter& filter,
                                v1::LevelOrder order, const Page& page,
                                v1::ListLevelStatsResponse& response);
  Task<std::vector<Row>> rows_of(const Caller& caller, std::vector<ListedLevel> levels);
  Task<> add_rows(std::span<const ListedLevel> levels, std::vector<Row>& rows);

  HandlerContext context_;
  LearningStore* store_;
};

}  // namespace stonecutter::service
