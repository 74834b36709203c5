#pragma once

#include <map>
#include <string>
#include <vector>

#include "proof/pastime.h"
#include "stonecutter/v1/playlist_admin.pb.h"
#include "support/process.h"
#include "support/sums_game.h"

namespace stonecutter::test {

// An operator who gives a server the crowd's levels and playlists.
class Stocker {
 public:
  Stocker(const std::string& url, std::string admin_token)
      : channel_(ok(open_transport(url)), {.deadline = kAmple, .attempt_timeout = kAmple}),
        admin_token_(std::move(admin_token)) {}

  // Each returns what can then be played: endless, and a playlist, of each game.
  std::vector<Pastime> stock_built_in_games() {
    import_easy_levels(v1::GAME_BIRDS);
    const Words shapes = import_easy_levels(v1::GAME_SHAPES);
    return {{"birds"}, {"shapes"}, create_playlist("birds", {}), create_playlist("shapes", shapes)};
  }
  std::vector<Pastime> stock_sums() { return {{"sums"}, create_playlist("sums", import_sums())}; }

  // By the level's id.
  std::map<std::string, v1::Move> solutions;

 private:
  static constexpr std::chrono::minutes kAmple{5};
  static constexpr int kLevelsOfEachGame = 12;
  // So short that runs often end by coming through it, as well as by a loss.
  static constexpr std::size_t kLevelsInList = 4;

  template <typename Response>
  Response call(const std::string& method, const google::protobuf::MessageLite& request) {
    return ok(channel_.call<Response>("AdminService/" + method, request, admin_token_));
  }

  // These two return the ids.
  Words import_easy_levels(v1::Game game) {
    v1::ImportLevelsRequest import;
    for (int i = 0; i < kLevelsOfEachGame; ++i) *import.add_levels() = easy_level(game, i);
    call<v1::ImportLevelsResponse>("ImportLevels", import);
    v1::RateLevelsRequest rate;
    *rate.mutable_levels() = import.levels();
    const auto rated = call<v1::RateLevelsResponse>("RateLevels", rate);
    Words ids;
    for (const v1::Level& level : rated.levels()) {
      ids.push_back(level.id());
      solutions[level.id()] = level.solution();
    }
    return ids;
  }

  Words import_sums() {
    v1::ImportLevelsRequest import;
    for (int i = 0; i < kLevelsOfEachGame; ++i) {
      const std::string sum = std::to_string(10 + i);
      v1::Level& level = *import.add_levels();
      level.mutable_custom()->set_game_name("sums");
      level.mutable_custom()->set_text(sum);
      *level.mutable_solution() = custom_move(SumsGame::solution_of(sum));
      level.set_difficulty(100);
    }
    const auto imported = call<v1::ImportLevelsResponse>("ImportLevels", import);
    Words ids;
    for (int i = 0; i < kLevelsOfEachGame; ++i) {
      ids.push_back(imported.results(i).id());
      solutions[ids.back()] = import.levels(i).solution();
    }
    return ids;
  }

  // A fixed list of the first of these levels, or a window if there are none.
  Pastime create_playlist(const std::string& game, const Words& ids) {
    auto request = parse<v1::CreatePlaylistRequest>(
        R"({"playlist": {"name": "three-tries", "window": {}, "format": {"tries": 3}}})");
    v1::Playlist& playlist = *request.mutable_playlist();
    playlist.set_game_name(game);
    for (std::size_t i = 0; i < std::min(ids.size(), kLevelsInList); ++i)
      playlist.mutable_fixed()->add_level_ids(ids[i]);
    call<v1::CreatePlaylistResponse>("CreatePlaylist", request);
    return {game, v1::MODE_PLAYLIST, playlist.name()};
  }

  Channel channel_;
  std::string admin_token_;
};

}  // namespace stonecutter::test
