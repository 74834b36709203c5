#pragma once

#include <optional>
#include <vector>

#include "evidence/chain.h"
#include "rules/run/turn.h"
#include "service/play/play_mode.h"
#include "service/ports/writes.h"
#include "service/views/games.h"

// What a move leaves in its run's evidence, and what then has to be stored about the run.
namespace stonecutter::service {

struct PlayedMove {
  const HostedGame& game;
  const ModeTerms& mode;
  const evidence::DealtLevel& level;
  const rules::Turn& turn;
  const rules::PlayedTurn& result;
  Time time;
};

// As a mode is first played, or a new period of it begins. It has no level yet.
ProgressRecord fresh_progress(ProgressKey key, const rules::Format& format,
                              const std::optional<ProgressRecord>& old);
Write write_of_fresh(ProgressRecord fresh, bool replaces);

// The progress's evidence as a run begins, before its first move.
RunEvidence first_evidence(const ProgressRecord& progress, const ModeTerms& mode,
                           const rules::Game& game, Id run, Time time);

// `progress` is as it was before the move, which must be part of a run.
RunEvidence evidence_after(const ProgressRecord& progress, const PlayedMove& played);

// The run as of the move at `turn`, with the evidence as that move left it.
RunRecord run_record(const ProgressRecord& progress, int turn, const rules::RunTotals& totals);

RunEnding ending_of(const PlayedMove& played);

// Saves the run. If it has just scored, this also raises it on its boards.
void add_run_writes(const RunRecord& run, bool scored, const ProgressRecord& progress,
                    const PlayMode& mode, std::vector<Write>& writes);

}  // namespace stonecutter::service
