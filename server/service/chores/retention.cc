#include "service/chores/retention.h"

#include <algorithm>
#include <utility>

#include "service/api/bulk_work.h"
#include "service/limits.h"

namespace stonecutter::service {

// A replica that is further behind than this has to load its views again.
constexpr std::chrono::minutes kFeedKept{1};
constexpr std::chrono::hours kShortestRestBetweenPasses{1};
// Each pass reads all the old moves that are kept, so it is given this share of the time at most.
constexpr int kRestForEachPass = 20;

Task<bool> Retention::trim_feed() {
  if (const Elapsed now = context_.clock.elapsed(); now >= next_mark_) {
    older_mark_ = std::exchange(newer_mark_, context_.feed.position());
    next_mark_ = now + kFeedKept;
  }
  if (trimmed_to_ == older_mark_ || !upkeep_->is_leader()) co_return false;
  if (co_await context_.feed.commit({TrimFeed{older_mark_}})) co_return true;
  trimmed_to_ = older_mark_;
  co_return false;
}

// Every pass begins at the first move, since a run that was needed last time may have ended or been
// beaten since.
Task<bool> Retention::remove_old_moves() {
  if (keep_moves_.count() == 0 || !upkeep_->is_leader() || context_.clock.elapsed() < next_pass_)
    co_return false;
  if (last_move_seen_ == 0) pass_began_ = std::chrono::steady_clock::now();
  const Time now = context_.clock.earliest();
  const OldMoves old = co_await context_.bulk.run(
      {}, store_->old_moves(last_move_seen_, now - keep_moves_, kRowsWrittenInSlice));
  if (old.has_warm_ups || !old.spare_runs.empty()) {
    // The pass waits here until the learner has seen these moves.
    const LearnerPosition learner = co_await learned_->learner_position();
    if (learner.next_move && learner.last_move < old.through) co_return false;
    co_await context_.feed.commit({RemoveMoves{old}});
  }
  last_move_seen_ = old.through;
  // Moves that a wrong clock has dated in the future say nothing of those after them.
  if (old.through > old.after && (old.earliest < old.before || old.earliest > now)) co_return true;
  const auto taken = std::chrono::ceil<Elapsed>(std::chrono::steady_clock::now() - pass_began_);
  next_pass_ = context_.clock.elapsed() +
               std::max<Elapsed>(kShortestRestBetweenPasses, kRestForEachPass * taken);
  last_move_seen_ = 0;
  co_return false;
}

}  // namespace stonecutter::service
