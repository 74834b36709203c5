#pragma once

#include <stdexcept>
#include <string>

#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include "cli/support/remote.h"
#include "stonecutter/client.h"
#include "wire/game_names.h"

// Whether a playlist is there to be played.
namespace stonecutter::cli {

// Throws if the game has none of that name.
inline v1::Playlist find_playlist(Client& client, const std::string& game,
                                  const std::string& name) {
  v1::ListPlaylistsRequest request;
  wire::ask_for_game(request, game);
  do {
    const auto page = must(client.list_playlists(request));
    for (const v1::Playlist& playlist : page.playlists()) {
      if (playlist.name() == name) return playlist;
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  throw std::runtime_error(
      fmt::format("{} has no playlist named {}; see `stonecutter playlist list`", game, name));
}

// Throws unless it is open.
inline void require_open(const v1::Playlist& playlist) {
  if (playlist.state() == v1::PLAYLIST_STATE_UPCOMING) {
    throw std::runtime_error(
        fmt::format("the playlist {} has not started; it starts at {}", playlist.name(),
                    google::protobuf::util::TimeUtil::ToString(playlist.start_time())));
  }
  if (playlist.state() == v1::PLAYLIST_STATE_ENDED) {
    throw std::runtime_error(fmt::format(
        "the playlist {} has ended; --levels 0 prints the bots' runs", playlist.name()));
  }
}

}  // namespace stonecutter::cli
