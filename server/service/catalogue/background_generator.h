#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "levels/proof.h"
#include "service/catalogue/band_rests.h"
#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/catalogue/stock_plan.h"
#include "service/ports/store_upkeep.h"
#include "service/support/async_event.h"
#include "service/support/worker_pool.h"
#include "service/views/per_program.h"

namespace stonecutter::service {

// Keeps the catalogue and the reserve stocked, in each game that can generate. Levels are made at
// the lowest priority, by threads that take no lock that a request could wait for. Any thread may
// call it.
class BackgroundGenerator {
 public:
  BackgroundGenerator(const StoreUpkeep& store, const Games& games, Catalogue& catalogue,
                      const RaceReserve& reserve, const StockTargets& targets, std::uint64_t seed);

  // Call this first. It makes a handful of easy levels for each game that has none, so that play
  // can begin. From then until `stop` it makes levels while any are wanted, and sleeps while none
  // are. Of several replicas, only the leader does.
  Task<> start();
  void stop();

  void ask_for_more(GameNumber game, rules::Window window);
  // Stock has gone down.
  void wake();

  [[nodiscard]] int target(GameNumber game, std::size_t band) const;

 private:
  struct Worker {
    WorkerPool thread{1, 1, WorkerPool::Priority::kLowest};
    levels::Random random{0};
    AsyncEvent wake_up;
    AsyncEvent opened;
    AsyncEvent stopped;
    // These two are used only for a program.
    BandRests catalogue_rests;
    BandRests reserve_rests;
  };
  using Group = PerProgram<Worker>::Group;

  // It aims at one band, and keeps each level for which its own band has room.
  struct Order {
    std::size_t band;
    BandCounts room;
    LevelUse use;
  };

  struct Batch {
    std::vector<v1::Level> levels;
    int attempts = 0;
    std::exception_ptr failure;  // Of the program, which cut it short.
  };

  Task<> open_built_in(const HostedGame& game);

  Task<> run(Group& group);
  // False if the game needs nothing.
  using Chore = Task<bool> (BackgroundGenerator::*)(const HostedGame&);
  // Whether any needed something, or nothing after a failure.
  Task<std::optional<bool>> for_each_game(const Group& group, Chore chore);
  Task<bool> open_program(const HostedGame& game);
  Task<bool> restock(const HostedGame& game);
  // Each is nothing if the game needs nothing.
  std::optional<Order> order_for_catalogue(const HostedGame& game);
  std::optional<Order> order_for_reserve(const HostedGame& game);
  Batch fill(const HostedGame& game, Order order, levels::Random& random);
  // Returns how many levels it added.
  Task<std::size_t> make_batch(const HostedGame& game, Order order, WorkerPool& thread);

  const StoreUpkeep* store_;
  const Games* games_;
  Catalogue* catalogue_;
  const RaceReserve* reserve_;
  StockTargets targets_;
  PerProgram<Worker> workers_;

  mutable std::mutex mutex_;
  std::map<GameNumber, StockPlan> plans_;  // Only for the games that can generate.
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
