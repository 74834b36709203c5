#include "service/play/run_evidence.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/play/fair_play.h"

namespace stonecutter::service {

ProgressRecord fresh_progress(ProgressKey key, const rules::Format& format,
                              const std::optional<ProgressRecord>& old) {
  return {.key = key, .turn = old ? old->turn + 1 : 1, .state = rules::first_state(format)};
}

int levels_known_after(const ProgressRecord& progress) {
  return std::max(progress.levels_known, progress.state.levels_beaten);
}

Write write_of_fresh(ProgressRecord fresh, bool replaces) {
  if (replaces) return AdvanceProgress{std::move(fresh)};
  return StartProgress{std::move(fresh)};
}

RunEvidence first_evidence(const ProgressRecord& progress, const ModeTerms& mode,
                           const rules::Game& game, Id run, Time time) {
  RunEvidence evidence = progress.evidence;
  evidence.run = run;
  const evidence::Board board =
      mode.playlist ? mode.playlist->board(progress.day) : evidence::Board();
  evidence.chain = evidence::start_chain(
      {progress.key.player, run, &game, mode.id.kind, progress.state.tries, &board});
  evidence.started = evidence.last_move = time;
  return evidence;
}

RunEvidence evidence_after(const ProgressRecord& progress, const PlayedMove& played) {
  const auto& [game, mode, level, turn, result, time] = played;
  const bool begins = progress.evidence.run == kNoId;
  RunEvidence evidence =
      begins ? first_evidence(progress, mode, game.rules(), evidence::new_id(), time)
             : progress.evidence;

  // On a level that was beaten before, a clean win shows only a good memory.
  const bool seen_before = turn.format.list && progress.state.place() < progress.levels_known;
  const bool first_on_level =
      !seen_before &&
      (begins ? progress.state.tries == rules::first_tries(turn.format) : !evidence.level_tried);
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

void add_run_writes(const RunRecord& run, bool scored, const ProgressRecord& progress,
                    const PlayMode& mode, std::vector<Write>& writes) {
  if (!scored || !mode.is_ranked()) {
    writes.emplace_back(SaveRun{run});
    return;
  }
  for (const BoardKind kind : mode.scores_on) {
    const int points = kind == BoardKind::kWeekly ? run.week_score : run.score;
    writes.emplace_back(SaveScore{{mode.board_for(kind, run.key.game, progress.day, run.last_move),
                                   run.key.player, run.id, points, run.last_move}});
  }
  writes.emplace_back(SaveRun{run});
  auto against = suspect_wins(progress.evidence);
  if (!against) against = suspect_pace(progress.evidence);
  if (against) {
    writes.emplace_back(FlagRun{run.key.player, run.id,
                                fmt::format("by turn {}, {}", run.last_turn, *against),
                                mode.hold_flagged});
  }
}

}  // namespace stonecutter::service
