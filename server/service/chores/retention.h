#pragma once

#include <chrono>
#include <cstdint>

#include "service/ports/learning_store.h"
#include "service/ports/retention_store.h"
#include "service/ports/store_upkeep.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// The chores that keep the store from growing for ever. Of several replicas, only the leader does
// them. Each returns whether it has more to do at once.
class Retention {
 public:
  // With 0 days, no move is removed.
  Retention(const HandlerContext& context, RetentionStore& store, LearningStore& learned,
            const StoreUpkeep& upkeep, int keep_moves_days)
      : context_(context),
        store_(&store),
        learned_(&learned),
        upkeep_(&upkeep),
        keep_moves_(keep_moves_days) {}

  Task<bool> trim_feed();
  Task<bool> remove_old_moves();

 private:
  using Elapsed = std::chrono::milliseconds;

  HandlerContext context_;
  RetentionStore* store_;
  LearningStore* learned_;
  const StoreUpkeep* upkeep_;
  std::chrono::days keep_moves_;

  // Where the feed stood at the last two marks.
  std::int64_t older_mark_ = 0;
  std::int64_t newer_mark_ = 0;
  Elapsed next_mark_{};
  std::int64_t trimmed_to_ = 0;

  std::int64_t last_move_seen_ = 0;  // In this pass over the moves.
  std::chrono::steady_clock::time_point pass_began_;
  Elapsed next_pass_{};
};

}  // namespace stonecutter::service
