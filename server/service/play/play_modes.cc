#include "service/play/play_modes.h"

#include <algorithm>

#include "service/support/invariant.h"

namespace stonecutter::service {

PlayMode PlayModes::of(ModeId id) const {
  if (id.playlist != kNoPlaylist) return of(playlists_->get(id.playlist));
  const auto found = std::ranges::find(presets_, id, &PlayMode::id);
  invariant(found != presets_.end(), "every mode of the protos is served");
  return *found;
}

PlayMode PlayModes::of(Playlists::Shared playlist) const {
  const Playlist& own = *playlist;
  return {ModeTerms::of_playlist(std::move(playlist)), &source_of(own), own.known_players_only,
          own.hold_flagged};
}

LevelSource& PlayModes::source_of(const Playlist& playlist) const {
  if (playlist.format.list) return sources_.list;
  if (playlist.definition.has_adaptive()) return sources_.adaptive;
  return playlist.definition.window().learned() ? sources_.learned_window : sources_.window;
}

Task<PlayMode> PlayModes::opened(ModeId id, Time now) const {
  PlayMode mode = of(id);
  if (!mode.playlist) co_return mode;
  require_zone(*mode.playlist);
  if (!PeriodLevels::awaits_opening(*mode.playlist, now)) co_return mode;
  co_await periods_->open(id.playlist, now);
  co_return of(id);
}

std::vector<PlayMode> PlayModes::current(Time now) const {
  std::vector<PlayMode> modes = presets_;
  for (Playlists::Shared& playlist : playlists_->not_ended(now))
    modes.push_back(of(std::move(playlist)));
  return modes;
}

}  // namespace stonecutter::service
