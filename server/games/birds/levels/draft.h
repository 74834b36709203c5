#pragma once

#include "levels/level_tools.h"

namespace stonecutter::birds {

using namespace levels;

// Throws a stone and puts each bird in the way of something that is falling by then. `hardness`,
// from 0 to 1, brings more birds, further apart and faster.
std::optional<Draft> draft(double hardness, Random& random);

}  // namespace stonecutter::birds
