#include "playlists/playlist_server.h"
#include "wire/codec/json.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class DefiningPlaylists : public PlaylistServer {
 protected:
  Words listed(const Json& request = Json::object()) {
    Words names;
    for (Json next = request; true;) {
      const auto page = ok(call<v1::ListPlaylistsResponse, v1::ListPlaylistsRequest>(
          "LevelService/ListPlaylists", next));
      for (const v1::Playlist& own : page.playlists()) names.push_back(own.name());
      if (page.next_page_token().empty()) return names;
      next["pageToken"] = page.next_page_token();
    }
  }

  const std::string tomorrow = R"(, "startTime": "2027-01-16T08:00:00Z")";
  const std::string for_a_week = R"(, "endTime": "2027-01-22T08:00:00Z")";
};
RUN_ON_SQLITE(DefiningPlaylists);

TEST_P(DefiningPlaylists, WhatIsAbsentIsAsInTheDailyAndIsNeverZero) {
  const Words ids = import_levels(2);
  const v1::Playlist plain = ok(create(fixed(ids))).playlist();
  EXPECT_EQ(wire::to_json(plain.format()),
            R"({"tries":5,"skips":false,"winsPerRobot":0,"assist":false,"basePoints":10})");
  EXPECT_EQ(std::tuple(plain.title(), plain.runs(), plain.level_count(), plain.state(),
                       plain.board(), text_of(plain.start_time())),
            std::tuple("cup", 0, 2, v1::PLAYLIST_STATE_OPEN, "sums.playlist.cup",
                       "2027-01-15T08:00:00Z"));
  const v1::Playlist zero =
      ok(create(
             R"("name": "zero", "fresh": {}, "runs": 0, "format": {"tries": 0, "basePoints": 0})" +
             for_a_week))
          .playlist();
  EXPECT_EQ(std::tuple(zero.format().tries(), zero.format().base_points(), zero.runs(),
                       zero.level_count(), zero.secret()),
            std::tuple(0, 0, 0, 10, true));
  EXPECT_EQ(ok(create(R"("name": "secret", "fresh": {})" + for_a_week)).playlist().runs(), 1);
}

TEST_P(DefiningPlaylists, CreatingTheSameOneAgainChangesNothingEvenOnceItHasEnded) {
  const std::string same = fixed(import_levels(2, "private")) + for_a_week;
  const v1::CreatePlaylistResponse first = ok(create(same));
  win();
  server.clock().advance(1h);
  restart_server();
  const v1::CreatePlaylistResponse second = ok(create(same + R"(, "format": {"tries": 5})"));
  EXPECT_TRUE(first.created() && !second.created());
  EXPECT_SAME(second.playlist(), first.playlist());
  EXPECT_FALSE(ok(update(same)).changed());
  EXPECT_FALSE(ok(call<v1::UpdatePlaylistResponse, v1::UpdatePlaylistRequest>(
                      "AdminService/UpdatePlaylist",
                      {{"playlist", Json::parse(wire::to_json(second.playlist()))}}))
                   .changed());
  const auto other = create(same + R"(, "format": {"tries": 4})");
  EXPECT_EQ(refusal(other), "CODE_ALREADY_EXISTS NAME_IN_USE playlist.name");
  EXPECT_THAT(other.error().message, HasSubstr("differs in format.tries"));
  server.clock().advance(24h * 8);
  EXPECT_EQ(ok(create(same)).playlist().state(), v1::PLAYLIST_STATE_ENDED);
  EXPECT_EQ(scores(), "amy:100");
  const auto log = ok(call<v1::ListAuditEventsResponse, v1::ListAuditEventsRequest>(
      "AdminService/ListAuditEvents", Json::object()));
  EXPECT_EQ(std::ranges::count(log.events(), "CreatePlaylist", &v1::AuditEvent::action), 1);
}

TEST_P(DefiningPlaylists, AMistakeIsRefusedByNameAndLeavesNothing) {
  const Words ids = import_levels(2);
  const std::string list = fixed(ids);
  const std::string secret = fixed(import_levels(1, "private"));
  server.stock(v1::GAME_BIRDS, 1);
  const std::string retired = import_levels(1).at(0);
  ok(call<v1::RetireLevelsResponse, v1::RetireLevelsRequest>("AdminService/RetireLevels",
                                                             {{"ids", {retired}}}));
  for (const auto& [members, field] : std::vector<std::pair<std::string, std::string>>{
           {R"("title": "No levels")", ""},
           {list + R"(, "name": "a.b")", ".name"},
           {list + R"(, "name": "")", ".name"},
           {list + R"(, "title": "two\nlines")", ".title"},
           {list + R"(, "gameName": "chess")", ".gameName"},
           {list + R"(, "gameName": "")", ".gameName"},
           {fixed({}), ".fixed.levelIds"},
           {fixed(Words(1'001, ids[0])), ".fixed.levelIds"},
           {fixed({ids[0], "unknown", ids[1]}), ".fixed.levelIds[1]"},
           {fixed({ids[0], ids[1], ids[0]}), ".fixed.levelIds[2]"},
           {fixed({server.catalogue(v1::GAME_BIRDS).at(0).id()}), ".fixed.levelIds[0]"},
           {fixed({retired}), ".fixed.levelIds[0]"},
           {fixed(import_levels(1, "reserve")) + for_a_week, ".fixed.levelIds[0]"},
           {list + R"(, "timeZone": "Asia/Tokio")", ".timeZone"},
           {list + R"(, "timeZone": "America")", ".timeZone"},
           {list + R"(, "timeZone": "localtime")", ".timeZone"},
           {list + R"(, "timeZone": "Asia/../UTC")", ".timeZone"},
           {list + tomorrow + R"(, "endTime": "2027-01-16T08:00:00Z")", ".endTime"},
           {list + R"(, "endTime": "2027-01-14T00:00:00Z")", ".endTime"},
           {list + R"(, "startTime": "2027-01-01T00:00:00Z", "endTime": "2027-01-14T00:00:00Z")",
            ".endTime"},
           {list + R"(, "startTime": "9999-01-01T00:00:00Z")", ".startTime"},
           {R"("window": {"low": {"start": 200}})", ".window"},
           {R"("window": {"low": {"step": 100, "limit": 900}})", ".window"},
           {R"("window": {"low": {"start": 500}, "high": {"start": 600}})", ".window"},
           {R"("window": {"low": {"start": 800}})", ".window.low.limit"},
           {R"("window": {"high": {"step": -1}})", ".window.high.step"},
           {R"("fresh": {"count": 0})", ".fresh.count"},
           {R"("fresh": {"minDifficulty": 800})", ".fresh.maxDifficulty"},
           {list + R"(, "format": {"tries": -1})", ".format.tries"},
           {list + R"(, "format": {"tries": 2147483647})", ".format.tries"},
           {list + R"(, "format": {"basePoints": 2147483647})", ".format.basePoints"},
           {list + R"(, "format": {"winsPerRobot": -5})", ".format.winsPerRobot"},
           {list + R"(, "format": {"tries": 100, "basePoints": 100000})", ".format"},
           {R"("window": {}, "format": {"tries": 10})", ".format"},
           {list + R"(, "runs": -1)", ".runs"},
           {R"("fresh": {})", ".endTime"},
           {secret, ".endTime"},
           {secret + R"(, "repeat": "REPEAT_DAILY")", ".repeat"},
           {secret + for_a_week + R"(, "format": {"winsPerRobot": 1})", ".format.winsPerRobot"}})
    EXPECT_EQ(refusal(create(members)), invalid("playlist" + field)) << members.substr(0, 200);
  EXPECT_THAT(listed(), testing::IsEmpty());
  EXPECT_EQ(refusal(update(list)), "CODE_NOT_FOUND NOT_FOUND playlist.name");
  EXPECT_EQ(refusal(close()), "CODE_NOT_FOUND NOT_FOUND name");
  EXPECT_EQ(refusal(look()), "CODE_NOT_FOUND NOT_FOUND playlist");
  EXPECT_EQ(refusal(create(secret + for_a_week)), "ok");
}

TEST_P(DefiningPlaylists, OnceOpenOnlyTheTitleAndALaterEndChange) {
  const Words ids = import_levels(3);
  ok(create(fixed({ids[2]}) + tomorrow));
  const std::string open =
      fixed({ids[0], ids[1]}) + tomorrow + for_a_week + R"(, "format": {"tries": 2})";
  EXPECT_TRUE(ok(update(open)).changed());
  server.clock().advance(24h);
  for (const auto& [more, field] : std::vector<std::pair<std::string, std::string>>{
           {R"("format": {"tries": 3})", "format.tries"},
           {R"("format": {"tries": 2, "assist": true})", "format.assist"},
           {R"("runs": 1)", "runs"},
           {R"("startTime": "2027-01-17T08:00:00Z")", "startTime"},
           {R"("endTime": "2027-01-21T08:00:00Z")", "endTime"},
           {R"("repeat": "REPEAT_DAILY")", "repeat"},
           {R"("timeZone": "Asia/Tokyo")", "timeZone"},
           {R"("knownPlayersOnly": false)", "knownPlayersOnly"},
           {R"("unranked": true)", "unranked"},
           {fixed(ids), "fixed.levelIds"},
           {fixed({ids[1], ids[0]}), "fixed.levelIds"}})
    EXPECT_EQ(refusal(update(open + ", " + more)), frozen("playlist." + field));
  EXPECT_EQ(refusal(replace(ids[0], ids[2])), frozen("levelId"));
  const std::string later = open + R"(, "title": "Longer", "endTime": "2027-01-23T08:00:00Z")";
  ok(update(later));
  wait_for("2027-01-22T09:00:00Z");
  EXPECT_EQ(win().outcome().points(), 40);
  server.clock().advance(23h);
  EXPECT_EQ(refusal(update(later + R"(, "endTime": "2027-02-01T00:00:00Z")")),
            frozen("playlist.endTime"));
}

TEST_P(DefiningPlaylists, AClockThatIsSetBackNeitherThawsNorReopensOne) {
  const std::string members = fixed(import_levels(1)) + tomorrow;
  ok(create(members));
  server.clock().advance(24h);
  progress();
  server.clock().step(-1h);
  EXPECT_EQ(refusal(update(members + R"(, "runs": 2)")), frozen("playlist.runs"));
  server.clock().step(2h);
  const v1::Playlist closed = ok(close()).playlist();
  server.clock().step(-30min);
  EXPECT_SAME(ok(close()).playlist(), closed);
  EXPECT_EQ(refusal(send(wrong())), kForbidden);
}

TEST_P(DefiningPlaylists, TheListHasThoseThatHaveNotEndedFirstAndANameIsOneGamesOwn) {
  const std::string list = fixed(import_levels(1));
  for (const std::string name : {"a", "b", "c", "d"})
    ok(create(list + R"(, "name": ")" + name + "\"" + (name == "b" ? tomorrow : "")));
  server.stock(v1::GAME_BIRDS, 1);
  ok(create(R"("name": "d", "gameName": "birds", "window": {})"));
  for (const char* name : {"a", "c"}) {
    playlist = name;
    ok(close());
  }
  EXPECT_THAT(listed({{"pageSize", 1}}), ElementsAre("b", "d", "d", "c", "a"));
  EXPECT_THAT(listed({{"gameName", "sums"}, {"pageSize", 3}}), ElementsAre("b", "d", "c", "a"));
  playlist = "d";
  EXPECT_EQ(refusal(close()), invalid("gameName"));
}

TEST_P(DefiningPlaylists, AFixedListsLevelIsReplacedBeforeItOpens) {
  const Words ids = import_levels(3);
  ok(create(fixed({ids[0], ids[1]}) + tomorrow));
  EXPECT_EQ(refusal(replace(ids[0])), invalid("newLevelId"));
  EXPECT_EQ(refusal(replace(ids[0], ids[1])), invalid("newLevelId"));
  EXPECT_EQ(ok(replace(ids[0], ids[2])).level().id(), ids[2]);
  EXPECT_EQ(refusal(replace(ids[0], ids[2])), "CODE_NOT_FOUND NOT_FOUND levelId");
  EXPECT_THAT(ids_in(ok(preview())), ElementsAre(ids[2], ids[1]));
  ok(update(fixed({ids[2], ids[1]}) + tomorrow + for_a_week));
  EXPECT_EQ(refusal(replace(ids[1], import_levels(1, "private").at(0))), invalid("newLevelId"));
  ok(call<v1::RetireLevelsResponse, v1::RetireLevelsRequest>("AdminService/RetireLevels",
                                                             {{"ids", Words{ids[1], ids[2]}}}));
  EXPECT_EQ(refusal(replace(ids[1], ids[0])), "ok");
}

}  // namespace
}  // namespace stonecutter::test
