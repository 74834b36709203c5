#include "service/play/current_progress.h"

#include "service/limits.h"
#include "service/play/run_evidence.h"

namespace stonecutter::service {
namespace {

bool is_current(const PlayMode& mode, const std::optional<ProgressRecord>& progress, Time now) {
  return progress && now < mode.period.end_of(progress->day);
}

}  // namespace

CurrentProgress::CurrentProgress(PlayStore& store, Feed& feed)
    : store_(&store), feed_(&feed), cache_(kProgressesCached) {}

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
  co_await mode.levels->deal(fresh);

  std::vector<Write> writes{write_of_fresh(std::move(fresh), old.has_value())};
  if (old && old->evidence.run != kNoId && old->state.phase == rules::Phase::kPlaying) {
    RunRecord run = run_record(*old, old->turn - 1, {old->state.levels_beaten, old->state.score});
    run.ended = mode.period.end_of(old->day);
    writes.emplace_back(SaveRun{std::move(run)});
  }
  co_await feed_->commit(std::move(writes));
}

void CurrentProgress::remember(ProgressRecord progress) {
  const ProgressKey key = progress.key;
  cache_.update(key, [&](ProgressRecord& cached) {
    if (cached.turn <= progress.turn) cached = std::move(progress);
  });
}

}  // namespace stonecutter::service
