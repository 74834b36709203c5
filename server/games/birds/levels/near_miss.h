#pragma once

#include "games/birds/rules/flight.h"

namespace stonecutter::birds {

// How near anything seems to come to the birds that `ended`, the flight of `shot`, has not hit.
// It is what a simulated player sees, so a change here changes how every level rates.
double narrowest_escape(const Shot& shot, const Flight& ended);

}  // namespace stonecutter::birds
