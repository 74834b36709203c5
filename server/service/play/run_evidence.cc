#include "service/play/run_evidence.h"

#include <fmt/core.h>

#include "service/play/fair_play.h"

namespace stonecutter::service {

ProgressRecord fresh_progress(ProgressKey key, const rules::Format& format,
                              const std::optional<ProgressRecord>& old) {
  return {.key = key, .turn = old ? old->turn + 1 : 1, .state = rules::first_state(format)};
}

Write write_of_fresh(ProgressRecord fresh, bool replaces) {
  if (replaces) return AdvanceProgress{std::move(fresh)};
  return StartProgress{std::move(fresh)};
}

RunEvidence first_evidence(const ProgressRecord& progress, const rules::Game& game, Id run,
                           Time time) {
  RunEvidence evidence = progress.evidence;
  evidence.run = run;
  evidence.chain = evidence::start_chain(
      {progress.key.player, run, &game, progress.key.mode, progress.state.tries});
  evidence.started = evidence.last_move = time;
  return evidence;
}

RunEvidence evidence_after(const ProgressRecord& progress, const PlayedMove& played) {
  const auto& [game, level, turn, result, time] = played;
  const bool begins = progress.evidence.run == kNoId;
  RunEvidence evidence =
      begins ? first_evidence(progress, game.rules(), evidence::new_id(), time) : progress.evidence;

  const bool first_on_level =
      begins ? progress.state.tries == rules::first_tries(turn.format) : !evidence.level_tried;
  evidence.level_tried = !result.step.deals_level;
  if (result.verdict && std::holds_alternative<rules::Try>(turn.move)) {
    observe({*game.tools, level.difficulty, first_on_level, *result.verdict}, evidence);
    // The run's clock starts with its first move, so that move's own time is not owed.
    if (begins) evidence.pace = 0;
  }

  if (!BoardScope::at(evidence.last_move, BoardKind::kWeekly).holds(time)) evidence.week_score = 0;
  evidence.week_score += result.step.points;
  evidence.last_move = time;
  evidence.chain = evidence::extend_chain(evidence.chain, level, progress.turn, time, turn.move);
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

void add_run_writes(const RunRecord& run, bool scored, const RunEvidence& evidence,
                    const evidence::Period& period, bool hold_flagged, std::vector<Write>& writes) {
  if (!scored) {
    writes.emplace_back(SaveRun{run});
    return;
  }
  for (const BoardKind kind : period.scores_on) {
    const int points = kind == BoardKind::kWeekly ? run.week_score : run.score;
    writes.emplace_back(SaveScore{{BoardId::at(run.last_move, kind, run.key.game), run.key.player,
                                   run.id, points, run.last_move}});
  }
  writes.emplace_back(SaveRun{run});
  auto against = suspect_wins(evidence);
  if (!against) against = suspect_pace(evidence);
  if (against) {
    writes.emplace_back(FlagRun{run.key.player, run.id,
                                fmt::format("by turn {}, {}", run.last_turn, *against),
                                hold_flagged});
  }
}

}  // namespace stonecutter::service
