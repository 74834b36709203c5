#pragma once

#include <string_view>

#include "service/support/refusal.h"
#include "service/views/playlist.h"
#include "stonecutter/v1/board_export.pb.h"

namespace stonecutter::service {

// As anyone may see it: without the ids of its levels.
v1::Playlist to_message(const Playlist& playlist, Time now);

v1::ExportPlaylist to_export(const Playlist& playlist);

// `game` is empty if any would have done.
Refusal no_such_playlist(std::string field, std::string_view game, std::string_view name);

}  // namespace stonecutter::service
