#pragma once

#include "games/shapes/rules/judge.h"

namespace stonecutter::shapes {

// Its values are a ShapesPuzzle, Cuts, and a CutsResult as a verdict's detail.
const rules::Game& game();

// Of the points, for a win that takes more cuts than par.
inline constexpr int kPercentOverPar = 50;

}  // namespace stonecutter::shapes
