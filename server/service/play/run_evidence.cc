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

Ledger first_ledger(const ProgressRecord& progress, Id run, Time time) {
  const auto& [player, game, mode] = progress.key;
  Ledger ledger = progress.ledger;
  ledger.run = run;
  ledger.chain = evidence::start_chain({player, run, game, mode, progress.state.tries});
  ledger.started = ledger.last_move = time;
  return ledger;
}

Ledger ledger_after(const ProgressRecord& progress, const PlayedMove& played) {
  const auto& [player, game, mode] = progress.key;
  const bool begins = progress.ledger.run == kNoId;
  Ledger ledger =
      begins ? first_ledger(progress, evidence::new_id(), played.time) : progress.ledger;
  const bool first_on_level =
      begins ? progress.state.tries == rules::kTriesPerLevel : !ledger.level_tried;
  ledger.level_tried = !played.judged.step.deals_level;
  const auto* attempt = std::get_if<rules::Try>(&played.move);
  if (attempt != nullptr && mode == Mode::kRace) {
    ledger.least_milliseconds = rules::race_clock_after(
        ledger.least_milliseconds, played.level.puzzle, *attempt, played.judged.outcome.won(),
        (played.time - ledger.started).count());
  } else if (attempt != nullptr) {
    observe({game, played.level.difficulty, first_on_level, *attempt, played.judged.outcome},
            ledger);
    // The run's clock starts with its first move, so that move's own time is not owed.
    if (begins) ledger.least_milliseconds = 0;
  }
  if (!BoardId::at(ledger.last_move, kWeekly, game).holds(played.time)) ledger.week_score = 0;
  ledger.week_score += played.judged.step.points;
  ledger.last_move = played.time;
  ledger.chain =
      evidence::extend_chain(ledger.chain, played.level, progress.turn, played.time, played.move);
  return ledger;
}

// The store keeps the first turn of a run that it already has.
RunRecord run_record(const ProgressRecord& progress, int turn, const rules::RunTotals& totals) {
  const Ledger& ledger = progress.ledger;
  return {ledger.run,
          progress.key,
          turn,
          totals.levels_beaten,
          totals.score,
          ledger.started,
          turn,
          ledger.last_move,
          ledger.week_score,
          ledger.chain,
          totals.ended ? std::optional(ledger.last_move) : std::nullopt,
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
