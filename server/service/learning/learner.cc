#include "service/learning/learner.h"

#include "service/api/bulk_work.h"
#include "service/learning/settled_moves.h"
#include "service/play/flags.h"
#include "telemetry/metrics.h"
#include "wire/text_file.h"

namespace stonecutter::service {

Learner::Learner(const HandlerContext& context, Lesson::Sources sources, MoveLogStore& moves,
                 const StoreUpkeep& upkeep)
    : context_(context), sources_(sources), moves_(&moves), upkeep_(&upkeep) {
  for (const std::string& name : sources.detect_solvers_in) {
    if (std::ranges::count(context.games.parts(), name, &GameParts::name) == 0)
      throw std::runtime_error("--detect-solvers names a game that is not served: " +
                               wire::excerpt(name));
  }
  for (const GameParts& game : context.games.parts()) {
    for (const char* cause : {"pace", "results"}) telemetry::count_flag(game.name(), cause, 0);
  }
}

Task<bool> Learner::learn_more() {
  if (!upkeep_->is_leader()) {
    telemetry::set_learner_lag({});
    co_return false;
  }
  LearnerPosition position = co_await sources_.learned.learner_position();
  const Time now = context_.clock.now();
  telemetry::set_learner_lag(now - std::min(now, position.next_move.value_or(now)));
  ++position.revision;
  // They take turns, so that neither kind of work can hold up the other for long.
  reviewed_last_ = position.next_review && !(reviewed_last_ && position.next_move);
  if (reviewed_last_) {
    Lesson lesson(sources_, position);
    co_await context_.bulk.run({}, lesson.carry_on(position.next_review.value_or(Review())));
    co_await commit(lesson);
    co_return true;
  }
  if (!position.next_move) co_return false;
  co_return co_await learn_next_moves(position);
}

Task<bool> Learner::learn_next_moves(LearnerPosition position) {
  if (last_settled_ - position.last_move < slice_) {
    const SettledMoves settled = co_await settled_moves(*moves_);
    // A move's game or playlist may be new on another replica.
    co_await context_.feed.catch_up();
    if (settled.gaps_are_final) last_settled_ = settled.last_committed;
  }
  if (last_settled_ <= position.last_move) co_return false;
  MoveLogSlice slice = co_await context_.bulk.run(
      {}, moves_->move_log(position.last_move + 1, last_settled_, slice_));
  // The last ones may have been erased meanwhile.
  position.last_move = std::ssize(slice.moves) < slice_ ? last_settled_ : slice.moves.back().number;
  Lesson lesson(sources_, position);
  co_await context_.bulk.run({}, lesson.learn_from(std::move(slice.moves)));
  co_await commit(lesson);
  if (position.last_move == last_settled_) co_return false;
  // A chore rests for as long as it has worked. If moves come too fast to be kept up with even so,
  // the server is at a peak, and the learner stands back until that has passed.
  const std::int64_t arrived =
      (co_await sources_.learned.learner_position()).newest_move - position.newest_move;
  const int learned = slice_;
  slice_ = 16 * arrived < learned ? kMovesLearnedInSlice : kMovesLearnedWhenBusy;
  co_return 2 * arrived < learned;
}

// If it does not hold, another leader has done the work.
Task<> Learner::commit(const Lesson& lesson) {
  if (!co_await context_.feed.commit(lesson.writes())) co_return;
  for (const auto& [flag, game] : lesson.flags())
    report_flag(flag, context_.games.name_of(game), "results");
}

}  // namespace stonecutter::service
