#pragma once

#include <vector>

#include "service/game_parts.h"

namespace stonecutter::cli {

// With all their parts.
const std::vector<service::GameParts>& built_in_games();

}  // namespace stonecutter::cli
