#pragma once

#include "rules/birds/flight.h"

namespace stonecutter::rules::birds {

// How many ticks `flight` can take in one step without passing over a contact. Zero when there
// will never be another. This is only a shortcut: a test holds it to the tick-by-tick flight.
Int safe_leap(const Flight& flight);

}  // namespace stonecutter::rules::birds
