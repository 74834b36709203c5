#pragma once

#include "levels/level_tools.h"

namespace stonecutter::shapes {

using namespace levels;

// Draws a polygon and plays the game on it to make the goal. `hardness`, from 0 to 1, brings more
// sides, then more cuts, then a rotated goal, then a rotated and scaled one.
std::optional<Draft> draft(double hardness, Random& random);

}  // namespace stonecutter::shapes
