#pragma once

#include <optional>

#include "rules/run/turn.h"
#include "stonecutter/rules.h"

// What every game's stonecutter_*_turn shares.
namespace stonecutter::c {

inline bool has_try(std::int32_t move) {
  return move == STONECUTTER_MOVE_TRY || move == STONECUTTER_MOVE_ROBOT;
}

struct GivenTurn {
  std::int32_t move;
  std::int32_t difficulty;
  rules::Puzzle puzzle;
  rules::Try attempt;
};

// Returns the call's status. Unless that is STONECUTTER_OK, only `error` has been written to.
std::int32_t take_turn(const GivenTurn& given, stonecutter_run& run,
                       std::optional<rules::Verdict>& verdict, stonecutter_step& step,
                       stonecutter_error* error);

}  // namespace stonecutter::c
