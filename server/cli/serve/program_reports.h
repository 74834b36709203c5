#pragma once

#include "cli/support/games.h"

namespace stonecutter::cli {

// Starts the programs, with what they do going to the log and the metrics.
ProgramGames start_reported_programs(ProgramOptions options);

}  // namespace stonecutter::cli
