#pragma once

#include "bench/load/crib.h"
#include "stonecutter/v1/playlist.pb.h"

// The playlists that the benchmarks create. All are ranked and have the format of endless play.
namespace stonecutter::bench {

// It deals as endless play does.
v1::Playlist window_playlist(const std::string& name, v1::Game game);
// Each level is one that endless play might deal at that point of a run.
v1::Playlist fixed_playlist(const std::string& name, v1::Game game, const Crib& crib, int levels);
// The same, opening long after any benchmark has ended.
v1::Playlist upcoming(v1::Playlist playlist);

}  // namespace stonecutter::bench
