#pragma once

#include "games/birds/rules/flight.h"

namespace stonecutter::levels::birds {

// How near anything seems to come to the birds that `ended`, the flight of `shot`, has not hit.
// It is what a simulated player sees, so a change here changes how every level rates.
double narrowest_escape(const rules::birds::Shot& shot, const rules::birds::Flight& ended);

}  // namespace stonecutter::levels::birds
