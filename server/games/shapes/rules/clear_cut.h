#pragma once

#include <optional>

#include "games/shapes/rules/cut.h"

namespace stonecutter::shapes {

// The largest piece of `split`, found without building the others. It gives nothing unless the case
// is clear: the line crosses a few edges at different points, meets no vertex, and one piece is
// largest.
std::optional<Polygon> clearly_largest_piece(const Polygon& polygon, const Line& line);

}  // namespace stonecutter::shapes
