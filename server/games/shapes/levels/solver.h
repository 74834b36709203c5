#pragma once

#include "levels/level_tools.h"

namespace stonecutter::levels::shapes {

// Finds a win if none is `known`, and then ever shorter ones, over rotation and scale too. The
// shortest found sets the par.
std::optional<Solution> solve(const rules::shapes::Level& level, const rules::shapes::Cuts* known,
                              int effort, Random random);

}  // namespace stonecutter::levels::shapes
