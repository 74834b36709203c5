#pragma once

#include "service/catalogue/play_counts.h"
#include "service/races/race_updater.h"

namespace stonecutter::service {

// The chores that time brings on, rather than a call. Every replica may do them all.
class Caretaker {
 public:
  Caretaker(Marshal& marshal, PlayCounts& plays, const Catalogue& catalogue, const Reserve& reserve)
      : marshal_(&marshal), plays_(&plays), catalogue_(&catalogue), reserve_(&reserve) {}

  // Returns after `stop`, which any thread may call.
  Task<> run();
  void stop();

 private:
  void report_stock() const;

  Marshal* marshal_;
  PlayCounts* plays_;
  const Catalogue* catalogue_;
  const Reserve* reserve_;
  Bell bell_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
