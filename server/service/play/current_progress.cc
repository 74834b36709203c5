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
  const Time end = mode.period.end_of(old.day);
  RunRecord run = run_record(old, old.turn - 1, {old.state.levels_beaten, old.state.score});
  run.ended = end <= now ? end : old.evidence.last_move;
  writes.emplace_back(SaveRun{std::move(run)});
  if (end != Time::max()) writes.insert(writes.begin(), SetProgressAside{old.key});
}

}  // namespace

CurrentProgress::CurrentProgress(PlayStore& store, Feed& feed, const WatchedClock& clock)
    : store_(&store), feed_(&feed), clock_(&clock), cache_(kProgressesCached) {}

// A run's times never go back. So one that a wrong clock has taken into the future would score on
// boards that have not begun, until the true time caught up.
bool CurrentProgress::is_current(const PlayMode& mode,
                                 const std::optional<ProgressRecord>& progress, Time now) const {
  if (!progress || now >= mode.period.end_of(progress->day)) return false;
  const Time reached = std::max(Time(progress->day), progress->evidence.last_move);
  return reached <= now || std::ranges::none_of(mode.period.scores_on, [&](BoardKind kind) {
           return clock_->is_yet_to_come(BoardScope::at(reached, kind).start);
         });
}

std::optional<ProgressRecord> CurrentProgress::cached(const PlayMode& mode, ProgressKey key,
                                                      Time now) {
  auto progress = cache_.get(key);
  if (!is_current(mode, progress, now)) progress.reset();
  return progress;
}

Task<ProgressRecord> CurrentProgress::resume_or_begin(const PlayMode& mode, ProgressKey key,
                                                      Time now) {
  auto progress = co_await store_->progress(key);
  // A commit here fails if another call got there first, or if the player is gone.
  for (int round = 0; !is_current(mode, progress, now); ++round) {
    if (round == kMostRounds) throw unknown_player();
    co_await begin_period(mode, key, progress, now);
    progress = co_await store_->progress(key);
  }
  remember(*progress);
  co_return std::move(*progress);
}

Task<> CurrentProgress::begin_period(const PlayMode& mode, ProgressKey key,
                                     const std::optional<ProgressRecord>& old, Time now) {
  ProgressRecord fresh = fresh_progress(key, mode.format, old);
  fresh.day = mode.period.start_at(now);
  std::optional<RunRecord> played;
  if (old) {
    fresh.recent = old->recent;
    played = co_await run_of_period(mode, key, fresh.day);
  }
  if (auto resumed = played ? co_await resumable(*played) : std::nullopt) {
    // The run is saved as going on again.
    const RunRecord run = run_record(*resumed, resumed->turn - 1,
                                     {resumed->state.levels_beaten, resumed->state.score});
    co_await feed_->commit({RestoreProgress{std::move(*resumed), old->turn}, SaveRun{run}});
    co_return;
  }
  if (played) fresh.state.levels_beaten = std::min(played->levels_beaten, mode.format.levels - 1);
  co_await mode.levels->deal(fresh);
  if (played) {
    fresh.state = {.phase = rules::Phase::kFinished,
                   .tries = 0,
                   .levels_beaten = played->levels_beaten,
                   .score = played->score};
    fresh.evidence.run = played->id;
  } else if (mode.period.end_of(fresh.day) != Time::max() &&
             co_await store_->has_used_up_run(key, fresh.day)) {
    fresh.state = {.phase = rules::Phase::kFinished, .tries = 0};
  }
  std::vector<Write> writes{write_of_fresh(std::move(fresh), old.has_value())};
  if (old) add_closing_writes(mode, *old, now, writes);
  co_await feed_->commit(std::move(writes));
}

// Only a clock that was set can bring a player to a period twice, and that gives no second run.
Task<std::optional<RunRecord>> CurrentProgress::run_of_period(const PlayMode& mode, ProgressKey key,
                                                              Day start) {
  constexpr int kRunsLookedAt = 64;
  if (mode.period.end_of(start) == Time::max()) co_return std::nullopt;
  for (RunRecord& run : co_await store_->runs(key, {1, kLastTurn, kRunsLookedAt})) {
    if (mode.period.start_at(run.started) == start) co_return std::move(run);
  }
  co_return std::nullopt;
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
