#pragma once

#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/races/race.h"

namespace stonecutter::service {

// The difficulty that a race's levels rise through, for a field of this mean rating.
int middle_difficulty(double rating);

// Chooses a race's levels and puts each racer on the first. Any thread may call it.
class RaceStarter {
 public:
  RaceStarter(const Games& games, RaceStore& races, PlayStore& play, Catalogue& catalogue,
              RaceReserve& reserve)
      : games_(&games), races_(&races), play_(&play), catalogue_(&catalogue), reserve_(&reserve) {}

  // Begins the countdown. Keep what it returns until the race is committed.
  Task<std::vector<RaceReserve::Hold>> start(Race& race, Time now);

 private:
  [[nodiscard]] RaceReserve::Depth depth_for(const Race& race) const;
  Task<> add_racer_writes(Race& race, const v1::Racer& racer);

  const Games* games_;
  RaceStore* races_;
  PlayStore* play_;
  Catalogue* catalogue_;
  RaceReserve* reserve_;
};

}  // namespace stonecutter::service
