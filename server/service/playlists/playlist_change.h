#pragma once

#include <vector>

#include "service/catalogue/fresh_levels.h"
#include "service/ports/writes.h"

namespace stonecutter::service {

// One commit that changes a playlist or the levels that it holds. It holds only if no other change
// has come since the playlist was read, so whatever was read of those levels since then is still
// so.
class PlaylistChange {
 public:
  // `saved` is the next revision.
  explicit PlaylistChange(PlaylistRecord saved);

  // Each in its place, in this order. They are new, reserved, private, or released above.
  void take(FreshLevels::Set set, int period);
  // A fresh level goes to the reserve, and a private one is free for another playlist.
  void release(const LevelRecord& level);
  void release_as_private(const LevelRecord& level);
  void add(Write write) { writes_.push_back(std::move(write)); }

  // This must last until they are committed.
  std::vector<Write> writes() { return std::move(writes_); }

 private:
  PlaylistNumber playlist_;
  std::vector<Write> writes_;
  std::vector<RaceReserve::Hold> held_;
};

}  // namespace stonecutter::service
