#pragma once

#include "service/learning/lesson.h"
#include "service/limits.h"
#include "service/ports/store_upkeep.h"

namespace stonecutter::service {

// Follows the stored moves, learning from them and judging their results. Of several replicas the
// leader does it. What it learns is committed with its place in the log, on condition that nobody
// else has moved that, so each move counts once whatever crashes and whoever leads.
class Learner {
 public:
  // Throws one line for the operator if a game to be judged is not served.
  Learner(const HandlerContext& context, Lesson::Sources sources, MoveLogStore& moves,
          const StoreUpkeep& upkeep);

  // A chore. It returns whether there is more to do at once.
  Task<bool> learn_more();

 private:
  // Returns whether to go on at once.
  Task<bool> learn_next_moves(LearnerPosition position);
  Task<> commit(const Lesson& lesson);

  HandlerContext context_;
  Lesson::Sources sources_;
  MoveLogStore* moves_;
  const StoreUpkeep* upkeep_;
  std::int64_t last_settled_ = 0;  // No move will appear below it.
  int slice_ = kMovesLearnedInSlice;
  bool reviewed_last_ = false;
};

}  // namespace stonecutter::service
