#pragma once

#include <string_view>
#include <vector>

#include "service/catalogue/catalogue.h"
#include "service/catalogue/race_reserve.h"
#include "service/support/worker_pool.h"
#include "service/views/per_program.h"

namespace stonecutter::service {

// Finds levels that nobody has seen, for a day or a playlist's period: it makes them from a secret
// seed, or else draws them from the reserve. Any thread may call it.
class FreshLevels {
 public:
  // Each has a thread of its own, so that no player waits behind an operator.
  enum class Urgency : std::uint8_t { kForPlayer, kForOperator, kAhead };

  struct Order {
    std::string_view purpose;  // For errors, such as "daily challenge".
    std::size_t count = 0;
    rules::Window spread;   // They are spread evenly over this,
    rules::Window allowed;  // but any within this will do.
  };

  // Nothing is stored yet.
  struct Set {
    std::vector<LevelRecord> records;  // Easiest first. One that was made has no number.
    std::vector<RaceReserve::Hold> held;
  };

  FreshLevels(const Games& games, Catalogue& catalogue, RaceReserve& reserve)
      : catalogue_(&catalogue), reserve_(&reserve), makers_(games) {}

  // Throws a Refusal if there are too few.
  Task<Set> find(const HostedGame& game, Order order, Urgency urgency);
  // Gives up on the sets that no player is waiting for.
  void stop();

 private:
  struct Maker {
    WorkerPool& worker(Urgency urgency) {
      if (urgency == Urgency::kAhead) return ahead;
      return urgency == Urgency::kForPlayer ? for_player : for_operator;
    }

    WorkerPool for_player{1, kMostSetsWaiting, WorkerPool::Priority::kNormal};
    WorkerPool for_operator{1, kMostSetsWaiting, WorkerPool::Priority::kNormal};
    WorkerPool ahead{1, kMostSetsWaiting, WorkerPool::Priority::kLowest};
  };

  Task<std::vector<v1::Level>> generate_unseen(const HostedGame& game, Order order,
                                               Urgency urgency);
  void draw_the_rest(const HostedGame& game, const Order& order, Set& set);

  Catalogue* catalogue_;
  RaceReserve* reserve_;
  PerProgram<Maker> makers_;
};

}  // namespace stonecutter::service
