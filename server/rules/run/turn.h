#pragma once

#include <optional>

#include "rules/run/run.h"

// One turn, with nothing read or stored. The server plays it, and the verifier and the page play it
// again, with this same code. It has three steps so that a caller may wait in the middle one:
// find the try, judge it, and finish the turn.
namespace stonecutter::rules {

struct Turn {
  const Format& format;
  const RunState& state;
  const Puzzle& puzzle;
  int difficulty;
  const Move& move;
  const Try& solution;  // What a robot plays. It must earn all the points.
};

struct IllegalMove {
  Fault fault;             // Its field is within the move.
  bool forbidden = false;  // By the phase or the format, as opposed to malformed.
};

struct TryToJudge {
  std::optional<IllegalMove> illegal;
  const Try* attempt = nullptr;  // A skip or a resignation has none.
  bool assist = false;
};

struct PlayedTurn {
  std::optional<IllegalMove> illegal;  // If so, the rest means nothing.
  std::optional<Verdict> verdict;      // A skip or a resignation has none.
  Step step;
  Event event = Event::kMiss;

  [[nodiscard]] bool won() const { return verdict && verdict->won; }
};

TryToJudge find_try(const Turn& turn);
// `verdict` is of the try that was found, if one was.
PlayedTurn finish_turn(const Turn& turn, std::optional<Verdict> verdict);

// All three steps.
PlayedTurn play_turn(const Turn& turn);

}  // namespace stonecutter::rules
