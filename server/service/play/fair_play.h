#pragma once

#include <optional>
#include <string>

#include "levels/level_tools.h"
#include "service/ports/play_store.h"

// Signs that a program made a run's moves. docs/verification.md has the method and its error rates.
namespace stonecutter::service {

struct ObservedTry {
  const levels::LevelTools& tools;
  int difficulty;
  bool first_on_level;
  const rules::Verdict& verdict;
};

// Adds a try to the evidence's two running measures. In a game that does not say how often an
// expert wins exactly, only the pace is kept.
void observe(const ObservedTry& observed, RunEvidence& evidence);

// The evidence against the run so far, if there is enough.
std::optional<std::string> suspect_wins(const RunEvidence& evidence);
std::optional<std::string> suspect_pace(const RunEvidence& evidence);

}  // namespace stonecutter::service
