#pragma once

#include "service/support/cache.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// The names of players who were shown lately, so that reading a board needs no read of the store.
// Any thread may call it.
class DisplayNames final : public View {
 public:
  explicit DisplayNames(PlayerStore& store);

  void apply(const Changes& changes) override;

  // In the order asked for. A deleted player's is empty.
  Task<std::vector<std::string>> of(std::vector<Id> players);

 private:
  struct Known {
    std::optional<std::string> name;
    // Held by the reads that may fill it in. A change voids it, since they may have come before.
    std::int64_t ticket = 0;
  };

  PlayerStore* store_;
  Cache<Id, Known> cache_;
  std::atomic<std::int64_t> last_ticket_ = 0;
};

}  // namespace stonecutter::service
