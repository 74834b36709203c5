#include "service/play/bookkeeping.h"

#include "service/play/fair_play.h"

namespace stonecutter::service {

using enum BoardId::Kind;

Ledger ledger_after(const ProgressRecord& progress, const PlayedMove& played) {
  const auto& [player, game, mode] = progress.key;
  Ledger ledger = progress.ledger;
  const bool first_on_level =
      ledger.run == kNoId ? progress.state.tries == rules::kTriesPerLevel : !ledger.level_tried;
  ledger.level_tried = !played.judged.step.deals_level;
  if (const auto* attempt = std::get_if<rules::Try>(&played.move)) {
    observe({game, played.level.difficulty, first_on_level, *attempt, played.judged.outcome},
            ledger);
  }
  if (ledger.run == kNoId) {
    ledger.run = evidence::new_id();
    ledger.started = played.time;
    ledger.chain = evidence::start_chain({player, ledger.run, game, mode, progress.state.tries});
  }
  if (!BoardId::at(ledger.last_move, kWeekly, game).holds(played.time)) ledger.week_score = 0;
  ledger.week_score += played.judged.step.points;
  ledger.last_move = played.time;
  ledger.chain =
      evidence::extend_chain(ledger.chain, played.level, progress.turn, played.time, played.move);
  return ledger;
}

// The store keeps the first turn of a run that it already has.
RunRecord run_record(const ProgressKey& key, const Ledger& ledger, int turn,
                     const rules::RunTotals& totals) {
  return {ledger.run,
          key,
          turn,
          totals.levels_beaten,
          totals.score,
          ledger.started,
          turn,
          ledger.last_move,
          ledger.week_score,
          ledger.chain,
          totals.ended ? std::optional(ledger.last_move) : std::nullopt};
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
