#pragma once

#include <string>

#include "rules/game.h"

namespace stonecutter::rules {

// The one byte form of a tidy puzzle, which its id is a hash of. Par is not part of it.
std::string canonical_bytes(const Puzzle& puzzle);

// The same for a valid move, as a run's hash chain takes it.
void append_canonical_bytes(std::string& bytes, const Move& move);

}  // namespace stonecutter::rules
