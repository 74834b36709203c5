#pragma once

#include <vector>

#include "service/play/play_mode.h"
#include "service/playlists/period_levels.h"

namespace stonecutter::service {

// Every mode that can be played: the presets, and the playlists as they are now. Any thread may
// call it.
class PlayModes {
 public:
  // A playlist deals from one of these.
  struct Sources {
    LevelSource& window;
    LevelSource& learned_window;
    LevelSource& adaptive;
    LevelSource& list;
  };

  PlayModes(std::vector<PlayMode> presets, const Playlists& playlists, PeriodLevels& periods,
            Sources sources)
      : presets_(std::move(presets)),
        playlists_(&playlists),
        periods_(&periods),
        sources_(sources) {}

  [[nodiscard]] PlayMode of(ModeId id) const;
  // The same for a player who is about to play, with its current period opened.
  [[nodiscard]] Task<PlayMode> opened(ModeId id, Time now) const;
  // The presets, and the playlists that have not ended.
  [[nodiscard]] std::vector<PlayMode> current(Time now) const;

 private:
  [[nodiscard]] PlayMode of(Playlists::Shared playlist) const;
  [[nodiscard]] LevelSource& source_of(const Playlist& playlist) const;

  std::vector<PlayMode> presets_;
  const Playlists* playlists_;
  PeriodLevels* periods_;
  Sources sources_;
};

}  // namespace stonecutter::service
