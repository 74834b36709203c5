#pragma once

#include "service/ports/writes.h"
#include "stonecutter/v1/race.pb.h"

namespace stonecutter::service {

// As it stands at `now`: each whole week without a race makes it a little less certain.
v1::PlayerRating to_message(const RatingRecord& record, Time now);

// Throws a Refusal if the player does not exist.
Task<v1::PlayerRating> rating_of(RaceStore& store, Id player, GameNumber game, Time now);

// Sets the racers' new ratings from their places, and adds the writes that store them. A race is
// one rating period, with a game against each other racer as they were rated at its start.
Task<> rate(RaceStore& store, GameNumber game, v1::Race& finished, std::vector<Write>& writes);

}  // namespace stonecutter::service
