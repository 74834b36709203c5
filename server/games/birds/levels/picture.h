#pragma once

#include <string>

#include "games/birds/rules/judge.h"

namespace stonecutter::birds {

// The arena at the moment of release with each bird's lane, and the paths and hits of `shot`,
// which may be null.
std::string draw(const BirdsPuzzle& level, const Shot* shot);

}  // namespace stonecutter::birds
