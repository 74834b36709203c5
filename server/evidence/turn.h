#pragma once

#include <optional>

#include "evidence/chain.h"
#include "wire/convert.h"

// One turn under the rules, with nothing read or stored. The server plays it and a verifier plays
// it again, with this same code.
namespace stonecutter::evidence {

struct PlayedTurn {
  std::optional<rules::Verdict> verdict;  // A skip or a resignation has none.
  rules::Step step;
};

struct JudgedMove {
  v1::Outcome outcome;
  rules::Step step;
};

struct IllegalMove {
  rules::Fault fault;      // Its field is within the move.
  bool forbidden = false;  // By the phase or the mode, as opposed to malformed.
};

// A robot plays `solution`, which must win.
tl::expected<PlayedTurn, IllegalMove> play_turn(rules::Mode mode, const rules::RunState& state,
                                                const DealtLevel& level, const rules::Move& move,
                                                const rules::Try& solution);

// The same, with its outcome as a message.
tl::expected<JudgedMove, IllegalMove> judge_move(rules::Mode mode, const rules::RunState& state,
                                                 const DealtLevel& level, const rules::Move& move,
                                                 const rules::Try& solution);

}  // namespace stonecutter::evidence
