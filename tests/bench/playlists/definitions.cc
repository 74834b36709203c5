#include "bench/playlists/definitions.h"

#include "evidence/playlist_format.h"
#include "evidence/timestamps.h"
#include "rules/run/mode.h"
#include "rules/run/window.h"
#include "wire/game_names.h"

namespace stonecutter::bench {

v1::Playlist window_playlist(const std::string& name, v1::Game game) {
  v1::Playlist playlist;
  playlist.set_name(name);
  playlist.set_game(game);
  playlist.mutable_window();
  playlist.set_runs(rules::kEndlessFormat.runs);
  *playlist.mutable_format() = evidence::to_message(rules::kEndlessFormat);
  return playlist;
}

v1::Playlist fixed_playlist(const std::string& name, v1::Game game, const Crib& crib, int levels) {
  v1::Playlist playlist = window_playlist(name, game);
  v1::FixedLevels& list = *playlist.mutable_fixed();
  for (const v1::Level& level : crib.levels()) {
    const rules::Window window = rules::window_after(list.level_ids_size());
    if (wire::game_value(wire::game_name_of(level)) != game || level.difficulty() < window.lowest ||
        level.difficulty() > window.highest)
      continue;
    list.add_level_ids(level.id());
    if (list.level_ids_size() == levels) return playlist;
  }
  throw std::runtime_error("the crib has too few levels for a list");
}

v1::Playlist upcoming(v1::Playlist playlist) {
  *playlist.mutable_start_time() =
      evidence::timestamp_of(evidence::Day(std::chrono::January / 1 / 2100));
  return playlist;
}

}  // namespace stonecutter::bench
