#pragma once

#include "service/catalogue/daily_sets.h"
#include "service/catalogue/play_counts.h"
#include "service/options.h"
#include "service/play/messages.h"
#include "service/play/progress_key.h"
#include "service/play/run_evidence.h"
#include "service/races/race_updater.h"

namespace stonecutter::service {

// The handlers that deal levels and take moves. A move is applied exactly once without any lock:
// its commit holds only if the turn is still the one that was read.
class PlayHandlers {
 public:
  PlayHandlers(const HandlerContext& context, Catalogue& catalogue, RaceUpdater& updater,
               PlayCounts& plays, const Options& options);

  Task<v1::GetCurrentLevelResponse> get_current_level(const Caller& caller,
                                                      const v1::GetCurrentLevelRequest& request);
  Task<v1::SubmitMoveResponse> submit_move(const Caller& caller,
                                           const v1::SubmitMoveRequest& request);

  // As its player may see it.
  Task<v1::Progress> shown(const ProgressRecord& progress, Time now);

 private:
  struct Submission {
    rules::Move move;
    const v1::Move& as_sent;
    Time time;
  };

  // A move that has been judged, and what follows from it if its commit holds.
  struct Played {
    std::vector<Write> writes;
    ProgressRecord after;
    v1::SubmitMoveResponse response;
    Time time;
    int difficulty = 0;
  };

  // Nothing if another move took the turn first.
  using Applied = Task<std::optional<v1::SubmitMoveResponse>>;

  [[nodiscard]] ProgressKey admitted_key(const Caller& caller, const auto& request) const;

  // From the store, where it is first started or brought to a new day if need be.
  Task<ProgressRecord> load(ProgressKey key, Time now);
  Task<std::vector<Write>> fresh_start(ProgressKey key, const std::optional<ProgressRecord>& old,
                                       Time now);
  Task<> deal(ProgressRecord& progress, std::span<const LevelNumber> race_levels = {});

  Applied apply_alone(ProgressRecord progress, const Submission& submission);
  Applied apply_in_race(ProgressRecord progress, const Submission& submission);
  Task<Played> play(ProgressRecord progress, const Submission& submission,
                    std::span<const LevelNumber> race_levels = {});
  // Once its commit has held.
  v1::SubmitMoveResponse conclude(Played played, const Submission& submission);
  void add_run_writes(const ProgressRecord& after, bool began, const rules::Step& step,
                      std::vector<Write>& writes) const;
  Task<v1::SubmitMoveResponse> answer_retry(const ProgressRecord& progress, int turn,
                                            const Submission& submission);

  void remember(ProgressRecord progress);

  HandlerContext context_;
  Catalogue* catalogue_;
  RaceUpdater* updater_;
  PlayCounts* plays_;
  DailySets daily_sets_;
  bool require_identity_;
  bool hold_flagged_;
  // May be behind the store. That costs a failed commit and a read, never a wrong move.
  Cache<ProgressKey, ProgressRecord, ProgressKeyHash> cache_;
};

}  // namespace stonecutter::service
