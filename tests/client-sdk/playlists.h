#pragma once

#include <string>

#include "support/test_server.h"

namespace stonecutter::test {

// By the fake clock.
inline constexpr const char* kStartsInAnHour = R"("startTime": "2027-01-15T09:00:00Z")";
inline constexpr const char* kEndsInAnHour = R"("endTime": "2027-01-15T09:00:00Z")";

inline v1::Playlist create_playlist(const TestServer& server, const v1::Playlist& playlist) {
  v1::CreatePlaylistRequest request;
  *request.mutable_playlist() = playlist;
  return ok(server.admin<v1::CreatePlaylistResponse>("CreatePlaylist", request)).playlist();
}

// Of the first levels in birds' catalogue. `members` are more of the playlist's, as JSON.
inline v1::Playlist create_list(const TestServer& server, const std::string& name, int count,
                                const std::string& members = {}) {
  auto playlist = parse<v1::Playlist>("{" + members + "}");
  playlist.set_name(name);
  playlist.set_game(v1::GAME_BIRDS);
  for (const v1::Level& level : server.catalogue(v1::GAME_BIRDS)) {
    if (count-- > 0) playlist.mutable_fixed()->add_level_ids(level.id());
  }
  return create_playlist(server, playlist);
}

}  // namespace stonecutter::test
