#include "bench/methods/playlist_calls.h"

#include "bench/methods/recipe_parts.h"
#include "bench/playlists/definitions.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "stonecutter/v1/level_service.pb.h"
#include "wire/codec/json.h"

namespace stonecutter::bench {
namespace {

// They fill a page.
constexpr int kUsualPlaylists = 50;
constexpr int kListLength = 10;
constexpr const char* kUpcoming = "upcoming";

// Levels as hard as these are never in the reserve, and no recipe imports or retires one.
v1::Playlist list_named(World& world, const std::string& name, int levels = kListLength) {
  const auto found = world.ask<v1::FindLevelsResponse>(
      "LevelService/FindLevels", "",
      braced(fmt::format(R"({}, "minDifficulty": 700, "pageSize": {})", of_birds(), levels)));
  v1::Playlist playlist = window_playlist(name, v1::GAME_BIRDS);
  for (const v1::Level& level : found.levels()) playlist.mutable_fixed()->add_level_ids(level.id());
  return playlist;
}

v1::Playlist new_list(World& world) {
  return list_named(world, fmt::format("new-{}", world.count()));
}

std::string whole(const v1::Playlist& playlist) {
  return R"("playlist": )" + wire::to_json(playlist);
}

std::string naming(const std::string& name) { return of_birds() + "," + field("name", name); }

void create(World& world, const v1::Playlist& playlist) {
  world.tell("AdminService/CreatePlaylist", world.admin, braced(whole(playlist)));
}

void close(World& world, const v1::Playlist& playlist) {
  world.tell("AdminService/ClosePlaylist", world.admin, braced(naming(playlist.name())));
}

void win_first_level(World& world, const Player& entrant, const v1::Playlist& playlist) {
  const std::string where = of_birds() + "," + field("playlist", playlist.name());
  world.tell("PlayService/GetCurrentLevel", entrant.token(), braced(where));
  world.tell("PlayService/SubmitMove", entrant.token(),
             braced(fmt::format(R"({}, "turn": 1, "move": {})", where,
                                world.crib().answers_to(playlist.fixed().level_ids(0))->win.json)));
}

bool serves_playlists(World& world) {
  try {
    world.tell("LevelService/ListPlaylists", "");
    return true;
  } catch (const Refused&) {
    return false;
  }
}

// Closing it keeps the number of open ones as it was, and gives back any levels that it took.
Cost time_creation(World& world, const v1::Playlist& playlist) {
  const Cost cost = world.time(world.admin, braced(whole(playlist)));
  close(world, playlist);
  return cost;
}

}  // namespace

void add_playlists(World& world, int times) {
  if (!serves_playlists(world)) return;
  Player entrant(world.crib(), World::kVeterans + 1, v1::GAME_BIRDS, v1::MODE_PLAYLIST);
  world.sign_in(entrant);
  v1::Playlist playlist = list_named(world, kUpcoming);
  create(world, upcoming(playlist));
  for (int number = 1; number < kUsualPlaylists * times; ++number) {
    playlist.set_name(fmt::format("cup-{:04}", number));
    create(world, playlist);
    win_first_level(world, entrant, playlist);
    if (number % 10 != 0) close(world, playlist);
  }
}

Cost create_fixed_playlist(World& world) { return time_creation(world, new_list(world)); }

Cost create_fresh_playlist(World& world) {
  v1::Playlist playlist = upcoming(new_list(world));
  playlist.mutable_fresh()->set_count(kListLength);
  playlist.clear_format();
  playlist.set_repeat(v1::REPEAT_DAILY);
  return time_creation(world, playlist);
}

Cost replace_playlist_level(World& world) {
  const v1::FixedLevels longer = list_named(world, kUpcoming, kListLength + 1).fixed();
  const auto replacing = [&](int out, int in) {
    return braced(naming(kUpcoming) + "," + field("levelId", longer.level_ids(out)) + "," +
                  field("newLevelId", longer.level_ids(in)));
  };
  const Cost cost = world.time(world.admin, replacing(0, kListLength));
  world.tell("AdminService/ReplacePlaylistLevel", world.admin, replacing(kListLength, 0));
  return cost;
}

std::string played_playlist(World&) { return naming("cup-0010"); }

std::string upcoming_playlist(World&) { return naming(kUpcoming); }

std::string retitled_playlist(World& world) {
  v1::Playlist playlist = upcoming(list_named(world, kUpcoming));
  playlist.set_title(fmt::format("Title {}", world.count()));
  return whole(playlist);
}

std::string a_playlist_to_close(World& world) {
  const v1::Playlist playlist = new_list(world);
  create(world, playlist);
  return naming(playlist.name());
}

}  // namespace stonecutter::bench
