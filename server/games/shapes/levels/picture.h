#pragma once

#include <string>

#include "games/shapes/rules/judge.h"

namespace stonecutter::shapes {

// On the left the start with `cuts`, which may be null. On the right, at the same scale, the goal
// and where the piece differs from it.
std::string draw(const ShapesPuzzle& level, const Cuts* cuts);

}  // namespace stonecutter::shapes
