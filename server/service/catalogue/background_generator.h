#pragma once

#include <array>
#include <map>
#include <mutex>

#include "levels/proof.h"
#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/catalogue/stock_plan.h"
#include "service/ports/store_upkeep.h"
#include "service/support/async_event.h"
#include "service/support/worker_pool.h"

namespace stonecutter::service {

// Keeps the catalogue and the reserve stocked, in each game that can generate. Levels are made on
// one thread of the lowest priority, which takes no lock that a request could wait for. Any thread
// may call it.
class BackgroundGenerator {
 public:
  BackgroundGenerator(const StoreUpkeep& store, const Games& games, Catalogue& catalogue,
                      const RaceReserve& reserve, const StockTargets& targets, std::uint64_t seed);

  // Call this first. It makes a handful of easy levels for each game that has none, so that play
  // can begin.
  Task<> start();

  // Makes levels while any are wanted and sleeps while none are, until `stop`. Of several replicas,
  // only the leader does.
  Task<> run();
  void stop();

  void ask_for_more(GameNumber game, rules::Window window);
  // Stock has gone down.
  void wake() { wake_up_.notify(); }

  [[nodiscard]] int target(GameNumber game, std::size_t band) const;

 private:
  // Each is false if the game needs nothing.
  Task<bool> stock_catalogue(const HostedGame& game);
  Task<bool> stock_reserve(const HostedGame& game);
  // Aims at one band, and keeps each level for which its own band has `room`.
  Task<> make_batch(const HostedGame& game, std::size_t band, BandCounts room, LevelUse use);

  const StoreUpkeep* store_;
  const Games* games_;
  Catalogue* catalogue_;
  const RaceReserve* reserve_;
  StockTargets targets_;
  levels::Random random_;
  WorkerPool worker_;

  mutable std::mutex mutex_;
  std::map<GameNumber, StockPlan> plans_;  // Only for the games that can generate.
  AsyncEvent wake_up_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
