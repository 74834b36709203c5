#pragma once

#include "service/catalogue/play_counts.h"
#include "service/races/race_updater.h"

namespace stonecutter::service {

// The chores that time brings on, rather than a call. Every replica may do them all.
class PeriodicTasks {
 public:
  PeriodicTasks(const Games& games, RaceUpdater& updater, PlayCounts& plays,
                const Catalogue& catalogue, const RaceReserve& reserve)
      : games_(&games),
        updater_(&updater),
        plays_(&plays),
        catalogue_(&catalogue),
        reserve_(&reserve) {}

  // Returns after `stop`, which any thread may call.
  Task<> run();
  void stop();

 private:
  void report_stock() const;

  const Games* games_;
  RaceUpdater* updater_;
  PlayCounts* plays_;
  const Catalogue* catalogue_;
  const RaceReserve* reserve_;
  AsyncEvent wake_up_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
