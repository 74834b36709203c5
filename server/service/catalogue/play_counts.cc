#include "service/catalogue/play_counts.h"

#include "service/catalogue/bands.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

void PlayCounts::count(GameNumber game, int difficulty, bool won) {
  add({game, static_cast<int>(band_of(difficulty)), 1, won ? 1 : 0});
}

void PlayCounts::add(const PlayCount& more) {
  const std::scoped_lock lock(mutex_);
  PlayCount& plays =
      unsaved_.try_emplace({more.game, more.band}, PlayCount{more.game, more.band}).first->second;
  plays.tries += more.tries;
  plays.wins += more.wins;
}

Task<> PlayCounts::save() {
  const auto lock = co_await saving_.lock();
  std::vector<Write> writes;
  const Counts taken = unsaved(true);
  for (const auto& [key, plays] : taken) writes.emplace_back(AddPlays{plays});
  try {
    if (!writes.empty()) co_await feed_->commit(std::move(writes));
  } catch (const Refusal&) {
    for (const auto& [key, plays] : taken) add(plays);
    throw;
  }
}

Task<std::vector<PlayCount>> PlayCounts::all() {
  const auto lock = co_await saving_.lock();
  std::vector<PlayCount> all = co_await store_->plays();
  for (const auto& [key, plays] : unsaved(false)) all.push_back(plays);
  co_return all;
}

PlayCounts::Counts PlayCounts::unsaved(bool take) {
  const std::scoped_lock lock(mutex_);
  return take ? std::exchange(unsaved_, {}) : unsaved_;
}

}  // namespace stonecutter::service
