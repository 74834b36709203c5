#pragma once

#include "service/api/fields.h"
#include "service/races/race_updater.h"

// What the ways into a race share.
namespace stonecutter::service {

inline int race_size(int asked, int usual) {
  if (asked != 0) require_valid(rules::check_range("size", asked, kFewestRacers, kMostRacers));
  return asked != 0 ? asked : usual;
}

inline void require_free(const RaceUpdater::RaceOrSearch& race_or_search) {
  if (race_or_search.race) {
    throw Refusal(Reason::kAlreadyInRace, "you are in race " + race_or_search.race->stored().id() +
                                              "; call LeaveRace first");
  }
  if (race_or_search.search)
    throw Refusal(Reason::kAlreadyInRace, "you are searching for a race; call LeaveRace first");
}

}  // namespace stonecutter::service
