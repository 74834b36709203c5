#pragma once

#include "service/support/cache.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// The names of players who were shown lately, so that reading a board needs no read of the store.
// Any thread may call it.
class DisplayNames final : public View {
 public:
  explicit DisplayNames(Store& store);

  void apply(const Changes& changes) override;

  // In the order asked for. A deleted player's is empty.
  Task<std::vector<std::string>> of(std::vector<Id> players);

 private:
  struct Known {
    std::optional<std::string> name;
    // The read that may fill it in. A change cancels that, since the read may have come before it.
    std::int64_t awaited_read = 0;
  };

  Store* store_;
  Cache<Id, Known> cache_;
  std::atomic<std::int64_t> reads_ = 0;
};

}  // namespace stonecutter::service
