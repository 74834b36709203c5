#include "service/play/current_progress.h"

#include <algorithm>

#include "service/limits.h"
#include "service/play/messages.h"
#include "service/play/run_evidence.h"

namespace stonecutter::service {
namespace {

// Ends the run that the progress is in the middle of, and keeps the way back to it.
void add_closing_writes(const PlayMode& mode, const ProgressRecord& old, Time now,
                        std::vector<Write>& writes) {
  if (old.evidence.run == kNoId || old.state.phase != rules::Phase::kPlaying) return;
  const Time end = mode.schedule.end_of(old.day);
  RunRecord run = run_record(old, old.turn - 1, {old.state.levels_beaten, old.state.score});
  run.ended = end <= now ? end : old.evidence.last_move;
  writes.emplace_back(SaveRun{std::move(run)});
  if (end != Time::max()) writes.insert(writes.begin(), SetProgressAside{old.key});
}

// Whether the run came through a list that has since grown. One that was lost has no tries left.
bool has_more_levels(const PlayMode& mode, const ProgressRecord& progress) {
  const rules::RunState& state = progress.state;
  return !mode.is_ranked() && mode.format.list && state.phase == rules::Phase::kFinished &&
         state.tries > 0 && state.place() < mode.format.levels;
}

// The run is saved as going on again.
std::vector<Write> writes_of_resuming(ProgressRecord resumed, int from_turn) {
  RunRecord run =
      run_record(resumed, resumed.turn - 1, {resumed.state.levels_beaten, resumed.state.score});
  return {RestoreProgress{std::move(resumed), from_turn}, SaveRun{std::move(run)}};
}

}  // namespace

CurrentProgress::CurrentProgress(PlayStore& store, Feed& feed, const WatchedClock& clock)
    : store_(&store), feed_(&feed), clock_(&clock), cache_(kProgressesCached) {}

// A run's times never go back. So one that a wrong clock has taken into the future would score on
// boards that have not begun, until the true time caught up.
bool CurrentProgress::is_current(const PlayMode& mode,
                                 const std::optional<ProgressRecord>& progress, Time now) const {
  if (!progress || now >= mode.schedule.end_of(progress->day)) return false;
  const Time start = mode.schedule.start_of(progress->day);
  const Time reached = std::max(start, progress->evidence.last_move);
  if (reached <= now) return true;
  return !clock_->is_yet_to_come(start) &&
         std::ranges::none_of(mode.scores_on, [&](BoardKind kind) {
           return clock_->is_yet_to_come(BoardScope::at(reached, kind).start);
         });
}

std::optional<ProgressRecord> CurrentProgress::cached(const PlayMode& mode, ProgressKey key,
                                                      Time now) {
  auto progress = cache_.get(key);
  if (!is_current(mode, progress, now) || has_more_levels(mode, *progress)) progress.reset();
  return progress;
}

Task<ProgressRecord> CurrentProgress::resume_or_begin(const PlayMode& mode, ProgressKey key,
                                                      Time now) {
  auto progress = co_await store_->progress(key);
  // A commit here fails if another call got there first, or if the player is gone.
  for (int round = 0; round < kMostRounds; ++round) {
    if (!is_current(mode, progress, now)) {
      co_await begin_period(mode, key, progress, now);
    } else if (has_more_levels(mode, *progress)) {
      progress->state.phase = rules::Phase::kPlaying;
      co_await mode.levels->deal(mode, *progress);
      co_await feed_->commit(writes_of_resuming(*progress, progress->turn));
    } else {
      remember(*progress);
      co_return std::move(*progress);
    }
    progress = co_await store_->progress(key);
  }
  throw unknown_player();
}

Task<> CurrentProgress::begin_period(const PlayMode& mode, ProgressKey key,
                                     const std::optional<ProgressRecord>& old, Time now) {
  ProgressRecord fresh = fresh_progress(key, mode.format, old);
  fresh.day = mode.schedule.day_at(now);
  std::vector<RunRecord> played;
  if (old) {
    fresh.recent = old->recent;
    played = co_await runs_of_period(mode, key, fresh.day);
  }
  if (auto resumed = played.empty() ? std::nullopt : co_await resumable(played.front())) {
    co_await feed_->commit(writes_of_resuming(std::move(*resumed), old->turn));
    co_return;
  }
  const int used_up = mode.limits_runs() ? co_await store_->runs_used_up(key, fresh.day) : 0;
  fresh.state.earlier_runs = used_up;
  if (!played.empty())
    fresh.state.levels_beaten = std::min(played.front().levels_beaten, mode.format.levels - 1);
  co_await mode.levels->deal(mode, fresh);
  if (!played.empty()) {
    fresh.state = {.phase = rules::Phase::kFinished,
                   .tries = 0,
                   .levels_beaten = played.front().levels_beaten,
                   .score = played.front().score,
                   .earlier_runs = used_up + static_cast<int>(played.size()) - 1};
    fresh.evidence.run = played.front().id;
  } else if (mode.limits_runs() && used_up >= mode.format.runs) {
    fresh.state = {.phase = rules::Phase::kFinished, .tries = 0, .earlier_runs = used_up};
  }
  std::vector<Write> writes{write_of_fresh(std::move(fresh), old.has_value())};
  if (old) add_closing_writes(mode, *old, now, writes);
  co_await feed_->commit(std::move(writes));
}

// Only a clock that was set can bring a player to a period twice, and that gives no more runs.
Task<std::vector<RunRecord>> CurrentProgress::runs_of_period(const PlayMode& mode, ProgressKey key,
                                                             Day day) {
  constexpr int kOtherRunsLookedAt = 63;
  if (!mode.schedule.repeats()) co_return std::vector<RunRecord>();
  auto runs = co_await store_->runs(key, {1, kLastTurn, mode.format.runs + kOtherRunsLookedAt});
  std::erase_if(runs,
                [&](const RunRecord& own) { return mode.schedule.day_at(own.started) != day; });
  co_return runs;
}

// A verifier holds a run's turns to follow one another.
Task<std::optional<ProgressRecord>> CurrentProgress::resumable(const RunRecord& run) {
  auto aside = co_await store_->progress_set_aside(run.key);
  if (!aside || aside->evidence.run != run.id ||
      !(co_await store_->moves(run.key, {aside->turn, kLastTurn, 1})).empty())
    co_return std::nullopt;
  co_return aside;
}

void CurrentProgress::remember(ProgressRecord progress) {
  const ProgressKey key = progress.key;
  cache_.update(key, [&](ProgressRecord& cached) {
    if (cached.turn <= progress.turn) cached = std::move(progress);
  });
}

}  // namespace stonecutter::service
