#pragma once

#include <fmt/core.h>

#include "playlists/playlist_server.h"
#include "support/learner.h"

namespace stonecutter::test {

// By id.
inline std::map<std::string, v1::LevelStats> level_stats(PlaylistCalls& calls, bool all = false) {
  std::map<std::string, v1::LevelStats> stats;
  nlohmann::json request{{"gameName", "sums"}, {"all", all}};
  for (bool more = true; more;) {
    const auto page = ok(calls.call<v1::ListLevelStatsResponse, v1::ListLevelStatsRequest>(
        "AdminService/ListLevelStats", request));
    for (const v1::LevelStats& level : page.levels())
      EXPECT_TRUE(stats.emplace(level.id(), level).second);
    request["pageToken"] = page.next_page_token();
    more = !page.next_page_token().empty();
  }
  return stats;
}

class LearningServer : public PlaylistServer {
 protected:
  void catch_up() { wait_for_learner(std::bind_front(&LearningServer::query, this)); }
  std::map<std::string, v1::LevelStats> stats(bool all = false) {
    catch_up();
    return level_stats(*this, all);
  }

  // While the table is away, each of the learner's steps fails.
  void stall_learner() const { query("ALTER TABLE learned_games RENAME TO away"); }
  void free_learner() const { query("ALTER TABLE away RENAME TO learned_games"); }

  std::string id_of(const std::string& player) {
    return ok(call<v1::GetPlayerResponse, v1::GetPlayerRequest>("PlayerService/GetPlayer",
                                                                Json::object(), player))
        .player()
        .id();
  }
  // `request` is that of any of these methods.
  void moderate(const std::string& method, const std::string& id) {
    if (method.ends_with("Run")) {
      ok(call<v1::VoidRunResponse, v1::VoidRunRequest>("AdminService/" + method, {{"runId", id}}));
    } else {
      ok(call<v1::BanPlayerResponse, v1::BanPlayerRequest>("AdminService/" + method,
                                                           {{"playerId", id}}));
    }
  }

  // Each takes as long as a person would.
  v1::Progress make(const v1::Move& move, const std::string& player = "amy") {
    server.clock().advance(std::chrono::minutes(1));
    return ok(send(move, player)).progress();
  }
  v1::Progress solve(const std::string& player = "amy") {
    return make(winning(progress(player).level()), player);
  }
};

}  // namespace stonecutter::test
