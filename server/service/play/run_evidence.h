#pragma once

#include "evidence/turn.h"
#include "service/ports/writes.h"

// What a move leaves in its run's evidence, and what then has to be stored about the run.
namespace stonecutter::service {

struct PlayedMove {
  const evidence::DealtLevel& level;
  const rules::Move& move;
  const evidence::JudgedMove& judged;
  Time time;
};

// As a mode is first played, or a new day or race begins. It has no level yet.
ProgressRecord fresh_progress(ProgressKey key, const std::optional<ProgressRecord>& old);
Write write_of_fresh(ProgressRecord fresh, bool replaces);

// The progress's evidence as a run begins, before its first move.
RunEvidence first_evidence(const ProgressRecord& progress, Id run, Time time);

// `progress` is as it was before the move, which must be part of a run.
RunEvidence evidence_after(const ProgressRecord& progress, const PlayedMove& played);

// The run as of the move at `turn`, with the evidence as that move left it.
RunRecord run_record(const ProgressRecord& progress, int turn, const rules::RunTotals& totals);

// The boards that a move which has just scored raises the run on.
std::vector<SaveScore> scores_of(const RunRecord& run);

}  // namespace stonecutter::service
