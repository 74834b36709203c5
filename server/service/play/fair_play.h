#pragma once

#include <optional>
#include <string>

#include "service/ports/records.h"
#include "stonecutter/v1/move.pb.h"

// Signs that a program made a run's moves. docs/verification.md has the method and its error rates.
namespace stonecutter::service {

struct ObservedTry {
  rules::Game game;
  int difficulty;
  bool first_on_level;
  const rules::Try& attempt;
  const v1::Outcome& outcome;
};

// A win at the first try with no help: no aim assist, or a piece all but exact.
bool is_clean_win(const ObservedTry& observed);

// Adds a try to the evidence's two running measures.
void observe(const ObservedTry& observed, RunEvidence& evidence);

// The evidence against the run so far, if there is enough.
std::optional<std::string> hand_evidence(const RunEvidence& evidence);
std::optional<std::string> pace_evidence(const RunEvidence& evidence);

}  // namespace stonecutter::service
