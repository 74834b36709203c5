#include "service/play/run_evidence.h"

namespace stonecutter::service {

ProgressRecord fresh_progress(ProgressKey key, const rules::Format& format,
                              const std::optional<ProgressRecord>& old) {
  return {.key = key, .turn = old ? old->turn + 1 : 1, .state = rules::first_state(format)};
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

  // The run's clock starts with its first move, so that move's own time is not owed.
  if (!begins && result.verdict && std::holds_alternative<rules::Try>(turn.move))
    evidence.pace += result.verdict->milliseconds;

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
          progress.race,
          0,
          progress.state.levels_skipped};
}

RunEnding ending_of(const PlayedMove& played) {
  const rules::Step& step = played.result.step;
  if (!step.run || !step.run->ended ||
      step.run->levels_beaten + step.next.levels_skipped >= played.mode.format.levels)
    return RunEnding::kNone;
  return played.result.event == rules::Event::kResign ? RunEnding::kResigned : RunEnding::kLost;
}

void add_run_writes(const RunRecord& run, bool scored, const ProgressRecord& progress,
                    const PlayMode& mode, std::vector<Write>& writes) {
  for (const BoardKind kind : scored ? mode.scores_on : std::span<const BoardKind>()) {
    const int points = kind == BoardKind::kWeekly ? run.week_score : run.score;
    writes.emplace_back(SaveScore{{mode.board_for(kind, run.key.game, progress.day, run.last_move),
                                   run.key.player, run.id, points, run.last_move}});
  }
  writes.emplace_back(SaveRun{run});
}

}  // namespace stonecutter::service
