#pragma once

#include <string>

#include "games/shapes/rules/judge.h"

namespace stonecutter::levels::shapes {

// On the left the start with `cuts`, which may be null. On the right, at the same scale, the goal
// and where the piece differs from it.
std::string draw(const rules::shapes::Level& level, const rules::shapes::Cuts* cuts);

}  // namespace stonecutter::levels::shapes
