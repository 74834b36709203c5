#pragma once

#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/races/race.h"

namespace stonecutter::service {

// The difficulty that a race's levels rise through, for a field of this mean rating.
int middle_difficulty(double rating);

// Chooses a race's levels and puts each racer on the first. Any thread may call it.
class Starter {
 public:
  Starter(Store& store, Catalogue& catalogue, Reserve& reserve)
      : store_(&store), catalogue_(&catalogue), reserve_(&reserve) {}

  // Begins the countdown. Keep what it returns until the race is committed.
  Task<std::vector<Reserve::Hold>> start(Race& race, Time now);

 private:
  Task<> line_up(Race& race, const v1::Racer& racer);

  Store* store_;
  Catalogue* catalogue_;
  Reserve* reserve_;
};

}  // namespace stonecutter::service
