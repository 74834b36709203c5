#pragma once

#include <functional>
#include <vector>

#include "service/ports/writes.h"

// Commits, and the feed of the changes that they make.
namespace stonecutter::service {

// What changed, as it is now, up to a position in the feed.
struct Changes {
  std::int64_t position = 0;
  std::vector<KeyRecord> keys;
  std::vector<LevelEntry> levels;  // A snapshot has only the catalogue's and the reserved ones.
  // One for each player who was renamed, restricted, moderated or erased.
  std::vector<Restriction> players;
  std::vector<GameRecord> games;
  // Those that count: the ones that rose, and all of those players'. A snapshot has none.
  std::vector<Score> scores;
  std::vector<RaceEventRecord> race_events;  // Nor of these.
};

// Within the service, only the Feed is given this.
class FeedStore {
 public:
  virtual ~FeedStore() = default;

  // All or nothing. True once the writes would survive a power cut; false if a precondition failed.
  virtual Task<bool> commit(std::vector<Write> writes) = 0;
  // `listener` is called, from any thread, when another server may have added to the feed. Null
  // stops that, and once this returns the old one is not running.
  virtual void on_change(std::function<void()> listener) = 0;
  // For a view in memory: everything now, and then whatever follows the position that came with it.
  virtual Task<Changes> snapshot() = 0;
  virtual Task<Changes> changes_after(std::int64_t position) = 0;
};

}  // namespace stonecutter::service
