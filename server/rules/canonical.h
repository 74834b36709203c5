#pragma once

#include <string>

#include "rules/game.h"

namespace stonecutter::rules {

// The one byte form of a tidy puzzle, which its id is a hash of. Par is not part of it.
std::string canonical_bytes(const Puzzle& puzzle);

}  // namespace stonecutter::rules
