#pragma once

#include <optional>
#include <string_view>

#include "service/play/play_mode.h"

// Flagging runs that look like a program's. Their results are judged in the background, and their
// pace here.
namespace stonecutter::service {

// The flag, the first time that a run's moves have arrived sooner than they could be made. Call it
// when the move at `turn` has scored.
std::optional<FlagRun> check_pace(ProgressRecord& progress, int turn, const PlayMode& mode);

// For the log and the metrics, once the flag is stored. `cause` is "pace" or "results".
void report_flag(const FlagRun& flag, std::string_view game, std::string_view cause);

}  // namespace stonecutter::service
