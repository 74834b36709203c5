#include "service/catalogue/play_counts.h"

#include "service/catalogue/bands.h"

namespace stonecutter::service {

void PlayCounts::count(GameNumber game, int difficulty, bool won) {
  const auto band = static_cast<int>(band_of(difficulty));
  const std::scoped_lock lock(mutex_);
  PlayCount& plays = unsaved_.try_emplace({game, band}, PlayCount{game, band}).first->second;
  ++plays.tries;
  if (won) ++plays.wins;
}

Task<> PlayCounts::save() {
  const auto lock = co_await saving_.lock();
  std::vector<Write> writes;
  for (const auto& [key, plays] : unsaved(true)) writes.emplace_back(AddPlays{plays});
  if (!writes.empty()) co_await feed_->commit(std::move(writes));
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
