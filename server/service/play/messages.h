#pragma once

#include <algorithm>
#include <limits>

#include "service/catalogue/catalogue.h"
#include "service/races/race.h"
#include "stonecutter/v1/play_service.pb.h"

// The store's records of play, as callers see them.
namespace stonecutter::service {

inline constexpr int kLastTurn = std::numeric_limits<int>::max();

// A turn from a page token, which may hold any positive number.
inline int to_turn(std::int64_t number) {
  return static_cast<int>(std::min<std::int64_t>(number, kLastTurn));
}

v1::Progress to_message(const ProgressRecord& progress, const PlayableLevel& level, Time now);
// Adds what only the race knows to its racer's progress, and hides the level until the start.
void add_race(const Race& race, Id player, Time now, v1::Progress& progress);
// Without a receipt.
v1::Run to_message(const RunRecord& run, Time now);
v1::PastMove to_message(const MoveRecord& move);

}  // namespace stonecutter::service
