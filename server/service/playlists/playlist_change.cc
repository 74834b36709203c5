#include "service/playlists/playlist_change.h"

#include <algorithm>
#include <iterator>

namespace stonecutter::service {

PlaylistChange::PlaylistChange(PlaylistRecord saved) : playlist_(saved.number) {
  add(SavePlaylist{std::move(saved)});
}

void PlaylistChange::take(FreshLevels::Set set, int period) {
  std::ranges::move(set.held, std::back_inserter(held_));
  for (int place = 0; LevelRecord & record : set.records) {
    record.playlist = playlist_;
    record.period = period;
    record.place = place++;
    if (record.entry.number == 0) {
      add(AddLevel{std::move(record)});
    } else {
      add(TakeLevelForPlaylist{record.entry.number, playlist_, period, record.place});
    }
  }
}

void PlaylistChange::release(const LevelRecord& level) {
  if (level.entry.use == LevelUse::kPrivate) return release_as_private(level);
  add(ReleaseLevel{level.entry.number, playlist_, LevelUse::kReserved});
}

void PlaylistChange::release_as_private(const LevelRecord& level) {
  add(ReleaseLevel{level.entry.number, playlist_, LevelUse::kPrivate});
}

}  // namespace stonecutter::service
