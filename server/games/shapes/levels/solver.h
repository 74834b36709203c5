#pragma once

#include "games/shapes/rules/judge.h"
#include "levels/level_tools.h"

namespace stonecutter::shapes {

using namespace levels;

// Finds a win if none is `known`, and then ever shorter ones, over rotation and scale too. The
// shortest found sets the par.
std::optional<Solution> solve(const ShapesPuzzle& level, const Cuts* known, int effort,
                              Random random);

}  // namespace stonecutter::shapes
