#include "service/views/restrictions.h"

#include <algorithm>
#include <mutex>

namespace stonecutter::service {

void Restrictions::apply(const Changes& changes) {
  if (changes.players.empty() && !changes.is_snapshot) return;
  const std::scoped_lock lock(mutex_);
  if (changes.is_snapshot) {
    by_player_.clear();
    endings_.clear();
  }
  for (const Restriction& own : changes.players) {
    Restriction& held = by_player_[own.player];
    endings_.erase({held.ending_order, own.player});
    held = own;
    if (own.ending_order > 0) endings_.emplace(own.ending_order, own.player);
    if (own.ending_order == 0 && !own.banned) by_player_.erase(own.player);
  }
  while (std::ssize(endings_) > endings_remembered_) forget_oldest_ending();
}

void Restrictions::forget_oldest_ending() {
  const auto [order, player] = endings_.extract(endings_.begin()).value();
  last_forgotten_ = std::max(last_forgotten_, order);
  if (!by_player_[player].banned) by_player_.erase(player);
}

Restriction Restrictions::of(Id player) const {
  const std::shared_lock lock(mutex_);
  const auto found = by_player_.find(player);
  return found != by_player_.end() ? found->second : Restriction{player};
}

std::int64_t Restrictions::last_ending() const {
  const std::shared_lock lock(mutex_);
  return endings_.empty() ? 0 : endings_.rbegin()->first;
}

bool Restrictions::remembers_all_after(std::int64_t ending) const {
  const std::shared_lock lock(mutex_);
  return ending >= last_forgotten_;
}

}  // namespace stonecutter::service
