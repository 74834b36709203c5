#include "service/play/run_evidence.h"

#include "rules/run/race_clock.h"
#include "service/play/fair_play.h"

namespace stonecutter::service {

using enum BoardId::Kind;

ProgressRecord fresh_progress(ProgressKey key, const std::optional<ProgressRecord>& old) {
  return {.key = key, .turn = old ? old->turn + 1 : 1, .state = rules::first_state(key.mode)};
}

Write write_of_fresh(ProgressRecord fresh, bool replaces) {
  if (replaces) return AdvanceProgress{std::move(fresh)};
  return StartProgress{std::move(fresh)};
}

RunEvidence first_evidence(const ProgressRecord& progress, Id run, Time time) {
  const auto& [player, game, mode] = progress.key;
  RunEvidence evidence = progress.evidence;
  evidence.run = run;
  evidence.chain = evidence::start_chain({player, run, game, mode, progress.state.tries});
  evidence.started = evidence.last_move = time;
  return evidence;
}

RunEvidence evidence_after(const ProgressRecord& progress, const PlayedMove& played) {
  const auto& [player, game, mode] = progress.key;
  const bool begins = progress.evidence.run == kNoId;
  RunEvidence evidence =
      begins ? first_evidence(progress, evidence::new_id(), played.time) : progress.evidence;
  const bool first_on_level =
      begins ? progress.state.tries == rules::kTriesPerLevel : !evidence.level_tried;
  evidence.level_tried = !played.judged.step.deals_level;
  const auto* attempt = std::get_if<rules::Try>(&played.move);
  if (attempt != nullptr && mode == Mode::kRace) {
    evidence.least_milliseconds = rules::race_clock_after(
        evidence.least_milliseconds, played.level.puzzle, *attempt, played.judged.outcome.won(),
        (played.time - evidence.started).count());
  } else if (attempt != nullptr) {
    observe({game, played.level.difficulty, first_on_level, *attempt, played.judged.outcome},
            evidence);
    // The run's clock starts with its first move, so that move's own time is not owed.
    if (begins) evidence.least_milliseconds = 0;
  }
  if (!BoardId::at(evidence.last_move, kWeekly, game).holds(played.time)) evidence.week_score = 0;
  evidence.week_score += played.judged.step.points;
  evidence.last_move = played.time;
  evidence.chain =
      evidence::extend_chain(evidence.chain, played.level, progress.turn, played.time, played.move);
  return evidence;
}

// The store keeps the first turn of a run that it already has.
RunRecord run_record(const ProgressRecord& progress, int turn, const rules::RunTotals& totals) {
  const RunEvidence& evidence = progress.evidence;
  return {evidence.run,
          progress.key,
          turn,
          totals.levels_beaten,
          totals.score,
          evidence.started,
          turn,
          evidence.last_move,
          evidence.week_score,
          evidence.chain,
          totals.ended ? std::optional(evidence.last_move) : std::nullopt,
          progress.race};
}

std::vector<SaveScore> scores_of(const RunRecord& run) {
  const auto on = [&](BoardId::Kind kind, int points) {
    return SaveScore{{BoardId::at(run.last_move, kind, run.key.game), run.key.player, run.id,
                      points, run.last_move}};
  };
  if (run.key.mode == Mode::kDaily) return {on(kDaily, run.score)};
  return {on(kAllTime, run.score), on(kWeekly, run.week_score)};
}

}  // namespace stonecutter::service
