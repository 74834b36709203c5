#pragma once

#include "games/birds/rules/flight.h"

namespace stonecutter::birds {

// The flight at its win or else at its last contact, reached in one step from each contact to the
// next. This is only a shortcut: a test holds it to the tick-by-tick flight.
Flight leap_through(const BirdsPuzzle& level, const Shot& shot);

}  // namespace stonecutter::birds
