#pragma once

#include "games/birds/rules/flight.h"

namespace stonecutter::rules::birds {

// The flight at its win or else at its last contact, reached in one step from each contact to the
// next. This is only a shortcut: a test holds it to the tick-by-tick flight.
Flight leap_through(const Level& level, const Shot& shot);

}  // namespace stonecutter::rules::birds
