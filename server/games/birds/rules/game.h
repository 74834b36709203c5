#pragma once

#include <vector>

#include "games/birds/rules/judge.h"

namespace stonecutter::birds {

// Its values are a BirdsPuzzle, a Shot, and Hits as a verdict's detail.
const rules::Game& game();

using Hits = std::vector<Hit>;

}  // namespace stonecutter::birds
