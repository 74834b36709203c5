#include <fmt/core.h>

#include "playlists/playlist_server.h"
#include "service/limits.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

class DropOut : public PlaylistServer {
 protected:
  Result<v1::GetPlaylistDropOutResponse> drop_out(const std::string& day = {}) {
    return call<v1::GetPlaylistDropOutResponse, v1::GetPlaylistDropOutRequest>(
        "AdminService/GetPlaylistDropOut", {{"name", playlist}, {"day", day}});
  }
  // Each step is "reached-lost,resigned,stopped".
  std::string story(const std::string& day = {}) {
    const auto reply = ok(drop_out(day));
    std::string text = fmt::format("{} in {} runs:", reply.players(), reply.runs());
    for (const v1::DropOutStep& step : reply.steps())
      text +=
          fmt::format(" {}-{},{},{}", step.reached(), step.lost(), step.resigned(), step.stopped());
    return fmt::format("{} then {}", text, reply.finished());
  }
};
RUN_ON_BOTH_STORES(DropOut);

TEST_P(DropOut, OfATutorialCountsEachPlayerOnceWhereTheyGotFurthest) {
  Words ids = import_levels(3);
  const std::string terms = R"(, "unranked": true, "format": {"tries": 1, "skips": true})";
  ok(create(fixed(ids) + terms));
  progress("onlooker");
  EXPECT_EQ(story(), "0 in 0 runs: 0-0,0,0 0-0,0,0 0-0,0,0 then 0");

  win("finisher", 2);
  ok(send(skip(), "finisher"));
  ok(send(resign(), "quitter"));
  // No run is saved for the second of these.
  for (int i = 0; i < 2; ++i) ok(send(skip(), "skipper"));
  ok(send(skip(), "loser"));
  ok(send(wrong(), "loser"));
  ok(send(restart(), "loser"));
  ok(send(resign(), "loser"));
  EXPECT_EQ(story(), "4 in 5 runs: 4-0,1,0 3-1,0,0 2-0,0,1 then 1");
  EXPECT_EQ(ok(drop_out()).steps(2).level_id(), ids[2]);

  ids.push_back(import_levels(1).at(0));
  ok(update(fixed(ids) + terms));
  EXPECT_EQ(story(), "4 in 5 runs: 4-0,1,0 3-1,0,0 2-0,0,1 1-0,0,1 then 0");
}

TEST_P(DropOut, OfAPastPeriodStaysAsItsPlayersComeBack) {
  ok(create(R"("fresh": {"count": 3}, "repeat": "REPEAT_DAILY", "format": {"skips": true})"));
  for (const char* player : {"amy", "zed"}) {
    win(player);
    ok(send(skip(), player));
  }
  server.clock().advance(24h);
  tokens.clear();
  win();
  EXPECT_EQ(story(), "1 in 1 runs: 1-0,0,0 1-0,0,1 0-0,0,0 then 0");
  EXPECT_EQ(story("2027-01-15"), "2 in 2 runs: 2-0,0,0 2-0,0,0 2-0,0,2 then 0");
  ok(preview("2027-01-17"));
  EXPECT_EQ(ok(drop_out("2027-01-17")).steps(0).level_id(), "");
  EXPECT_EQ(refusal(drop_out("2027-01-14")), invalid("day"));
  playlist = "none";
  EXPECT_EQ(refusal(drop_out()), "CODE_NOT_FOUND NOT_FOUND name");
}

TEST_P(DropOut, OfAWindowGoesByLevelsBeatenInItsLatestRuns) {
  import_levels(3);
  ok(create(R"("window": {}, "format": {"tries": 2, "skips": true})"));
  win("amy", 2);
  ok(send(skip()));
  ok(send(wrong()));
  EXPECT_EQ(story(), "1 in 1 runs: 1-0,0,0 1-0,0,0 1-1,0,0 then 0");

  // They share one moment, so only their ids tell where a slice ends.
  const auto add_later_runs = [&](int first, int last) {
    query(fmt::format(R"(
        INSERT INTO runs (id, player, game, mode, first_turn, levels_beaten, score, started, last_turn,
                          moved, week_score, chain)
        WITH RECURSIVE more(n) AS (SELECT {} UNION ALL SELECT n + 1 FROM more WHERE n < {})
        SELECT n, n, game, mode, 1, 0, 0, started + 1, 1, moved, 0, chain
        FROM more, (SELECT * FROM runs WHERE ending = 1) AS played)",
                      first, last));
  };
  add_later_runs(1, service::kMostRunsInDropOut - 1);
  EXPECT_EQ(story(), "10000 in 10000 runs: 10000-0,0,9999 1-0,0,0 1-1,0,0 then 0");
  EXPECT_FALSE(ok(drop_out()).truncated());
  add_later_runs(service::kMostRunsInDropOut, service::kMostRunsInDropOut);
  EXPECT_EQ(story(), "10000 in 10000 runs: 10000-0,0,10000 then 0");
  EXPECT_TRUE(ok(drop_out()).truncated());
}

}  // namespace
}  // namespace stonecutter::test
