#pragma once

#include "service/catalogue/catalogue.h"
#include "stonecutter/v1/play_service.pb.h"

// One turn under the rules, with nothing read or stored.
namespace stonecutter::service {

struct JudgedMove {
  v1::Outcome outcome;
  rules::Step step;
};

// Throws a Refusal for a move that is malformed, or that the phase forbids.
JudgedMove judge_move(const rules::RunState& state, const Level& level, const rules::Move& move);

v1::Progress progress_message(const ProgressRecord& progress, const Level& level);

}  // namespace stonecutter::service
