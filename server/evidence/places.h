#pragma once

#include "evidence/ids.h"
#include "stonecutter/v1/race.pb.h"

namespace stonecutter::evidence {

// Gives each racer their place, and sorts them by it. Places go by levels beaten and then by the
// time of the last win, and are shared in a tie. Whoever left has the last.
void assign_places(v1::Race& race);

// Null if the player is not in the race.
const v1::Racer* racer_in(const v1::Race& race, Id player);

}  // namespace stonecutter::evidence
