#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "service/ports/writes.h"
#include "service/support/source.h"

// Commits, and the feed of the changes that they make.
namespace stonecutter::service {

// What changed, as it is now, up to a position in the feed.
struct Changes {
  std::int64_t position = 0;
  std::vector<KeyRecord> keys;
  std::vector<LevelEntry> levels;  // A snapshot has only the catalogue's and the reserved ones.
  // One for each player who was renamed, restricted or deleted.
  std::vector<Restriction> players;
  std::vector<GameRecord> games;
  std::vector<PlaylistRecord> playlists;
  std::vector<Score> scores;  // Those that rose, and count.
  std::vector<Rescored> rescored;
  std::vector<RaceEventRecord> race_events;
  std::optional<std::vector<AdminTokenRecord>> admin_tokens;  // All of them, if any has changed.
  // It replaces all that a view holds. It has no scores and no events, and of the players only the
  // banned and the last kEndingsRemembered to have their tokens ended, and one more.
  bool is_snapshot = false;
};

// Within the service, only the Feed is given this.
class FeedStore {
 public:
  virtual ~FeedStore() = default;

  // All or nothing. True once the writes would survive a power cut; false if a precondition failed.
  // When commits have to wait, their sources take turns.
  virtual Task<bool> commit(std::vector<Write> writes, Source source) = 0;
  Task<bool> commit(std::vector<Write> writes) {
    return commit(std::move(writes), Source::kServer);
  }
  // `listener` is called, from any thread, when another server may have added to the feed. Null
  // stops that, and once this returns the old one is not running.
  virtual void on_change(std::function<void()> listener) = 0;
  // For a view in memory: everything now, and then whatever follows the position that came with it.
  virtual Task<Changes> snapshot() = 0;
  // If the feed has been trimmed past the position, this is a snapshot.
  virtual Task<Changes> changes_after(std::int64_t position) = 0;
};

}  // namespace stonecutter::service
