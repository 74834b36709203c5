#pragma once

#include <map>
#include <mutex>

#include "service/catalogue/bands.h"
#include "service/ports/store.h"

namespace stonecutter::service {

// Counts tries by difficulty, for operators. A write for each move would slow them all, so a crash
// loses the counts since the last `flush`. Any thread may call it.
class PlayCounts {
 public:
  explicit PlayCounts(Store& store) : store_(&store) {}

  void count(rules::Game game, int difficulty, bool won) {
    const auto band = static_cast<int>(band_of(difficulty));
    const std::scoped_lock lock(mutex_);
    Plays& plays = unsaved_.try_emplace({game, band}, Plays{game, band}).first->second;
    ++plays.tries;
    if (won) ++plays.wins;
  }

  Task<> flush() {
    std::vector<Write> writes = take();
    if (!writes.empty()) co_await store_->commit(std::move(writes));
  }

 private:
  std::vector<Write> take() {
    const std::scoped_lock lock(mutex_);
    std::vector<Write> writes;
    writes.reserve(unsaved_.size());
    for (const auto& [key, plays] : std::exchange(unsaved_, {}))
      writes.emplace_back(AddPlays{plays});
    return writes;
  }

  Store* store_;
  std::mutex mutex_;
  std::map<std::pair<rules::Game, int>, Plays> unsaved_;
};

}  // namespace stonecutter::service
