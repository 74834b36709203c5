#pragma once

#include <shared_mutex>
#include <unordered_map>

#include "service/views/feed.h"

namespace stonecutter::service {

// Who is banned or deleted, or has signed out everywhere, so that a call needs no read to know.
// Any thread may call it.
class Restrictions final : public View {
 public:
  void apply(const Changes& changes) override {
    for (const Restriction& own : changes.players) {
      const std::scoped_lock lock(mutex_);
      if (own.token_generation > 0 || own.banned || own.deleted) {
        by_player_[own.player] = own;
      } else {
        by_player_.erase(own.player);
      }
    }
  }

  [[nodiscard]] Restriction of(Id player) const {
    const std::shared_lock lock(mutex_);
    const auto found = by_player_.find(player);
    return found != by_player_.end() ? found->second : Restriction{player};
  }

 private:
  mutable std::shared_mutex mutex_;
  std::unordered_map<Id, Restriction> by_player_;
};

}  // namespace stonecutter::service
