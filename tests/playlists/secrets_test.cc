#include "playlists/playlist_server.h"
#include "support/contest.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class PlaylistSecrets : public PlaylistServer {
 protected:
  int reserved() {
    const auto stats = ok(call<v1::GetCatalogueStatsResponse, v1::GetCatalogueStatsRequest>(
        "AdminService/GetCatalogueStats", Json::object()));
    return std::ranges::find(stats.games(), "sums", &v1::GameStock::game_name)->reserved();
  }

  const std::string daily =
      R"("fresh": {"count": 3, "minDifficulty": 50, "maxDifficulty": 350}, "repeat": "REPEAT_DAILY")";
  const std::string one_day =
      R"(, "startTime": "2027-01-16T08:00:00Z", "endTime": "2027-01-17T08:00:00Z")";
};
RUN_ON_BOTH_STORES(PlaylistSecrets);

TEST_P(PlaylistSecrets, FreshLevelsRiseAreNewEachPeriodAndCanBeReplacedUntilItOpens) {
  ok(create(daily));
  const v1::PreviewPlaylistResponse today = ok(preview("2027-01-15"));
  const v1::PreviewPlaylistResponse next = ok(preview());
  EXPECT_EQ(next.day(), "2027-01-16");
  EXPECT_TRUE(std::ranges::is_sorted(next.levels(), {}, &v1::Level::difficulty));
  EXPECT_GE(next.levels(0).difficulty(), 50);
  EXPECT_LE(next.levels(2).difficulty(), 350);
  EXPECT_EQ(refusal(preview("2027-02-16")), invalid("day"));
  EXPECT_EQ(refusal(replace(today.levels(0).id(), "", "2027-01-15")), frozen("levelId"));

  const std::string old = next.levels(1).id();
  const std::string made = ok(replace(old)).level().id();
  EXPECT_THAT(ids_in(ok(preview())),
              testing::UnorderedElementsAre(next.levels(0).id(), made, next.levels(2).id()));
  EXPECT_EQ(refusal(replace(made, import_levels(1).at(0))), invalid("newLevelId"));
  ok(replace(made, old));
  EXPECT_EQ(ids_in(ok(preview())), ids_in(next));

  for (const v1::PreviewPlaylistResponse& period : {today, next}) {
    for (const v1::Level& level : period.levels()) {
      EXPECT_EQ(std::pair(progress().level().id(), progress("zed").level().id()),
                std::pair(level.id(), level.id()));
      win();
      win("zed");
      EXPECT_FALSE(is_public(level.id()));
    }
    EXPECT_EQ(refusal(exported()), "CODE_FAILED_PRECONDITION NOT_YET_PUBLIC");
    server.clock().advance(24h);
    restart_server();
    EXPECT_TRUE(is_public(period.levels(1).id()));
    EXPECT_EQ(verified(ok(exported("sums.playlist.cup." + period.day()))).entries, 2);
  }
  EXPECT_FALSE(is_public(made));
}

TEST_P(PlaylistSecrets, TheNextPeriodsLevelsAreTakenAheadAndGivenBackIfItNeverOpens) {
  game.tools.draft = nullptr;
  import_levels(2, "reserve");
  const auto short_of_one = create(daily);
  EXPECT_EQ(refusal(short_of_one), invalid("playlist.fresh"));
  EXPECT_THAT(short_of_one.error().message,
              HasSubstr("has 2 of the 3 levels of difficulty 50 to 350"));
  import_levels(5, "reserve");
  ok(create(daily));
  wait_until([&] { return reserved() == 1; });
  const Words today = ids_in(ok(preview("2027-01-15")));
  const Words unseen = ids_in(ok(preview()));
  ok(close());
  EXPECT_EQ(reserved(), 4);
  EXPECT_TRUE(is_public(today[0]));
  server.clock().advance(72h);
  EXPECT_FALSE(is_public(unseen[0]));
}

class PrivateLevels : public PlaylistSecrets {};
RUN_ON_SQLITE(PrivateLevels);

TEST_P(PrivateLevels, AreInOnePlaylistAtATimeAndNothingElseDealsThem) {
  const Words ids = import_levels(2, "private");
  const std::string other =
      fixed({ids[1]}) + R"(, "name": "other", "endTime": "2027-01-15T09:00:00Z")";
  EXPECT_THAT(refusal(server.player(Protocol::kHttp).get_current_level("sums")),
              HasSubstr("CATALOGUE_EMPTY"));
  ok(create(fixed(ids) + one_day));
  EXPECT_THAT(create(other).error().message, HasSubstr("is secret in the playlist cup"));
  EXPECT_EQ(refusal(call<v1::RetireLevelsResponse, v1::RetireLevelsRequest>(
                "AdminService/RetireLevels", {{"ids", {ids[0]}}})),
            invalid("ids"));
  ok(close());
  server.clock().advance(30min);
  EXPECT_FALSE(is_public(ids[0]) || is_public(ids[1]));
  EXPECT_EQ(std::pair(progress().phase(), progress().has_level()),
            std::pair(v1::PHASE_FINISHED, false));
  EXPECT_EQ(refusal(exported()), "CODE_NOT_FOUND NOT_FOUND board");
  ok(create(other));
  ok(update(other + R"(, "endTime": "2027-01-15T10:00:00Z")"));
  server.clock().advance(1h);
  EXPECT_FALSE(is_public(ids[1]));
  server.clock().advance(72h);
  EXPECT_THAT(std::vector({is_public(ids[0]), is_public(ids[1])}), ElementsAre(false, true));
  EXPECT_FALSE(ok(create(fixed({ids[1]}) + R"(, "name": "again")")).playlist().secret());
  EXPECT_EQ(ok(call<v1::ExportLevelsResponse, v1::ExportLevelsRequest>(
                   "AdminService/ExportLevels", {{"gameName", "sums"}, {"private", true}}))
                .levels_size(),
            2);
}

TEST_P(PrivateLevels, ACupThatIsPutOffKeepsItsFreshLevelsUnlessOthersAreAskedFor) {
  ok(create(R"("fresh": {"count": 2})" + one_day));
  const Words first = ids_in(ok(preview()));
  const std::string later =
      R"(, "startTime": "2027-02-01T08:00:00Z", "endTime": "2027-02-02T08:00:00Z")";
  ok(update(R"("fresh": {"count": 2})" + later));
  server.clock().advance(72h);
  EXPECT_EQ(ids_in(ok(preview())), first);
  EXPECT_FALSE(is_public(first[0]));
  ok(update(R"("fresh": {"count": 3})" + later));
  EXPECT_EQ(std::pair(ok(preview()).levels_size(), reserved()), std::pair(3, 2));
}

TEST_P(PrivateLevels, AStartThatIsMovedIntoThePastRevealsNoneAndLeavesBoardsThatVerify) {
  const std::string members =
      R"("fresh": {"count": 25}, "repeat": "REPEAT_DAILY", "format": {"tries": 10})";
  ok(create(members + R"(, "startTime": "2027-01-20T00:00:00Z")"));
  const v1::PreviewPlaylistResponse first = ok(preview());
  EXPECT_LT(first.levels(9).difficulty(), 280);
  EXPECT_GE(first.levels(20).difficulty(), 560);
  ok(update(members + R"(, "startTime": "2026-01-20T00:00:00Z")"));
  EXPECT_FALSE(is_public(first.levels(0).id()));
  EXPECT_EQ(verified(ok(exported("sums.playlist.cup.2026-01-20"))).problem, "");
}

TEST_P(PrivateLevels, StaySecretOnAServerThatHasNotHeardOfALaterEnd) {
  const std::string levels = fixed(import_levels(1, "private"));
  ok(create(levels + R"(, "endTime": "2027-01-15T09:00:00Z")"));
  ok(create(fixed(import_levels(1, "private")) +
            R"(, "name": "later", "endTime": "2027-01-15T10:00:00Z")"));
  const std::string id = progress().level().id();
  server.clock().advance(1h);
  query("UPDATE playlists SET message = (SELECT message FROM playlists WHERE name = 'later')");
  query("INSERT INTO changes (kind, subject) SELECT 9, number FROM playlists");
  EXPECT_FALSE(is_public(id));
}

TEST_P(PrivateLevels, AFreshListIsMadeAgainIfANewVersionRetiresALevelBeforeItOpens) {
  ok(create(R"("fresh": {"count": 2})" + one_day));
  const Words first = ids_in(ok(preview()));
  query("UPDATE levels SET retired = 1 WHERE id = '" + first[1] + "'");
  server.clock().advance(24h);
  EXPECT_THAT(first, testing::Not(testing::Contains(progress().level().id())));
  const Words opened = ids_in(ok(preview()));
  query("UPDATE levels SET retired = 1 WHERE id = '" + opened[1] + "'");
  restart_server();
  EXPECT_EQ(win().progress().level().id(), opened[1]);
}

TEST_P(PrivateLevels, AServerThatLacksTheZoneNeitherPlaysNorRevealsThem) {
  const Words ids = import_levels(1, "private");
  ok(create(fixed(ids) + one_day + R"(, "timeZone": "Asia/Tokyo")"));
  query("UPDATE playlists SET message = CAST(replace(message, 'Tokyo', 'Tokio') AS BLOB)");
  restart_server();
  server.clock().advance(72h);
  EXPECT_THAT(look().error().message, HasSubstr("needs the time zone Asia/Tokio"));
  EXPECT_THAT(refusal(exported()), HasSubstr("UNAVAILABLE"));
  EXPECT_FALSE(is_public(ids[0]));
}

class PlaylistLeaks : public Contest, protected PlaylistCalls {
 protected:
  // The methods that show the second level to an outsider, before the end and after it.
  void expect_secret_until_the_end(const std::string& levels) {
    url = server.url(Protocol::kHttp);
    admin_token = server.admin_token();
    ok(create(levels + R"(, "gameName": "birds", "endTime": "2027-01-15T09:00:00Z")"));
    const v1::PreviewPlaylistResponse list = ok(preview());
    const std::string own = R"({"gameName": "birds", "playlist": "cup")";
    std::string run;
    for (int turn = 1; const v1::Level& level : list.levels()) {
      auto request = parse<v1::SubmitMoveRequest>(own + "}");
      request.set_turn(turn++);
      *request.mutable_move() = level.solution();
      run = ok(server.channel(GetParam())
                   .call<v1::SubmitMoveResponse>("PlayService/SubmitMove", request,
                                                 server.token("amy")))
                .progress()
                .run_id();
    }
    const auto showing = [&] {
      return revealing(list.levels(1), run, "birds.playlist.cup",
                       {{"GetCurrentLevel", own + "}"},
                        {"SubmitMove", own + R"(, "turn": 1, "move": {"skip": {}}})"},
                        {"ListRuns", own + "}"},
                        {"ListMoves", own + R"(, "runId": ")" + run + "\"}"}});
    };
    server.clock().advance(1h - 1ms);
    EXPECT_THAT(showing(), testing::IsEmpty());
    v1::CheckMoveRequest check;
    check.mutable_level()->set_id(list.levels(1).id());
    *check.mutable_move() = list.levels(1).solution();
    const auto checked = [&] {
      return refusal(
          server.channel(GetParam()).call<v1::CheckMoveResponse>("LevelService/CheckMove", check));
    };
    EXPECT_EQ(checked(), "CODE_NOT_FOUND NOT_FOUND level.id");
    const std::string log = ok(server.admin<v1::ListAuditEventsResponse>(
                                   "ListAuditEvents", v1::ListAuditEventsRequest()))
                                .DebugString();
    EXPECT_THAT(log, testing::AllOf(HasSubstr("PreviewPlaylist"),
                                    testing::Not(HasSubstr(list.levels(1).id()))));
    server.clock().advance(1ms);
    EXPECT_THAT(showing(), ElementsAre("DrawLevel", "ExportBoard", "GetLevel", "GetReplay"));
    EXPECT_EQ(checked(), "ok");
  }
};
INSTANTIATE_TEST_SUITE_P(Over, PlaylistLeaks, testing::Values(Protocol::kHttp),
                         testing::PrintToStringParamName());

TEST_P(PlaylistLeaks, NoMethodShowsAFreshLevelUntilItsPeriodEnds) {
  expect_secret_until_the_end(R"("fresh": {"count": 2, "maxDifficulty": 300})");
}

TEST_P(PlaylistLeaks, NorAPrivateOne) {
  v1::ImportLevelsRequest request;
  request.set_private_(true);
  for (const int variant : {1, 2}) *request.add_levels() = easy_level(v1::GAME_BIRDS, variant);
  const auto added = ok(server.admin<v1::ImportLevelsResponse>("ImportLevels", request));
  expect_secret_until_the_end(fixed({added.results(0).id(), added.results(1).id()}));
}

}  // namespace
}  // namespace stonecutter::test
