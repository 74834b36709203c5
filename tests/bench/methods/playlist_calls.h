#pragma once

#include "bench/methods/world.h"

// A world's playlists, and the recipes' calls that concern them.
namespace stonecutter::bench {

// So many times the usual number, all of birds. Nine in ten have ended, with an entry on the board.
// A release that has no playlists is left without.
void add_playlists(World& world, int times);

Cost create_fixed_playlist(World& world);
Cost create_fresh_playlist(World& world);
Cost replace_playlist_level(World& world);

// These give the fields of a request.
std::string played_playlist(World& world);
std::string upcoming_playlist(World& world);
std::string retitled_playlist(World& world);
std::string a_playlist_to_close(World& world);

}  // namespace stonecutter::bench
