#include "playlists/playlist_server.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class PlayingPlaylists : public PlaylistServer {
 protected:
  void sign_in_as(const std::string& subject) {
    tokens["amy"] = ok(sign_in_with(server, identity_token(subject))).token();
  }
  void come_back_as_another_player(const std::string& subject) {
    ok(call<v1::DeletePlayerResponse, v1::DeletePlayerRequest>("PlayerService/DeletePlayer",
                                                               Json::object(), "amy"));
    sign_in_as(subject);
  }
};
RUN_ON_BOTH_STORES(PlayingPlaylists);

TEST_P(PlayingPlaylists, ACampaignResumesWhereThePlayerStoodAndGoesOnWhenItGrows) {
  const Words ids = import_levels(4, "private");
  const std::string rest = R"(, "format": {"tries": 0, "skips": true}, "unranked": true)";
  ok(create(fixed({ids[0], ids[1], ids[2]}) + rest));
  for (int i = 0; i < 7; ++i) ok(send(wrong()));
  EXPECT_EQ(win().outcome().points(), 20);
  ok(send(wrong()));
  server.clock().advance(24h * 400);
  restart_server();
  const v1::Progress back = progress();
  EXPECT_EQ(std::tuple(back.phase(), back.level().id(), back.level_index(), back.level_count(),
                       back.tries_left(), back.has_runs_left()),
            std::tuple(v1::PHASE_PLAYING, ids[1], 1, 3, 0, false));
  EXPECT_EQ(ok(send(skip())).outcome().points(), 0);
  const v1::Progress through = win().progress();
  EXPECT_EQ(
      std::tuple(through.phase(), through.levels_beaten(), through.score(), through.can_restart()),
      std::tuple(v1::PHASE_FINISHED, 2, 120, true));
  ok(send(resign(), "zed"));

  EXPECT_EQ(refusal(update(fixed({ids[1], ids[0], ids[2], ids[3]}) + rest)),
            frozen("playlist.fixed.levelIds"));
  ok(update(fixed(ids) + rest));
  const v1::Progress more = progress();
  EXPECT_EQ(std::tuple(more.phase(), more.level().id(), more.level_index(), more.run_id()),
            std::tuple(v1::PHASE_PLAYING, ids[3], 3, through.run_id()));
  EXPECT_FALSE(runs().runs(0).has_end_time());
  EXPECT_EQ(win().progress().score(), 220);
  EXPECT_EQ(progress("zed").phase(), v1::PHASE_FINISHED);
  EXPECT_EQ(refusal(entries()), "CODE_NOT_FOUND NOT_FOUND board");
  EXPECT_FALSE(is_public(ids[3]));
}

TEST_P(PlayingPlaylists, RunsHoldAcrossDevicesAndADeletedIdentity) {
  const std::string members = fixed(import_levels(2)) + R"(, "runs": 3, "knownPlayersOnly": true)";
  ok(create(members + R"(, "endTime": "2027-01-15T09:00:00Z")"));
  EXPECT_EQ(refusal(look("guest")), "CODE_PERMISSION_DENIED IDENTITY_REQUIRED");
  sign_in_as("amy");
  EXPECT_EQ(refusal(send(restart())), kForbidden);
  const v1::Progress first = win("amy", 2).progress();
  EXPECT_EQ(std::pair(first.runs_left(), first.can_restart()), std::pair(2, true));
  // Each device sends the same restart.
  const auto replies =
      all_at_once(4, [&](int) { return ok(send(restart(), "amy", first.turn())); });
  EXPECT_EQ(std::ranges::count(replies, false, &v1::SubmitMoveResponse::replayed), 1);
  const v1::Progress second = progress();
  EXPECT_EQ(std::tuple(second.runs_left(), second.score(), second.level_index(), second.run_id()),
            std::tuple(1, 0, 0, ""));
  ok(send(wrong()));

  come_back_as_another_player("amy");
  EXPECT_EQ(std::pair(progress().phase(), progress().runs_left()), std::pair(v1::PHASE_PLAYING, 0));
  EXPECT_FALSE(ok(send(resign())).progress().can_restart());
  EXPECT_EQ(refusal(send(restart())), kForbidden);
  ok(call<v1::DeletePlayerResponse, v1::DeletePlayerRequest>("PlayerService/DeletePlayer",
                                                             Json::object(), "amy"));
  // What is kept of the identity lasts just as long as the playlist.
  EXPECT_EQ(query("SELECT expires FROM kept_runs"), "1800003600000");
  ok(update(members + R"(, "endTime": "2027-01-15T11:00:00Z")"));
  EXPECT_EQ(query("SELECT expires FROM kept_runs"), "1800010800000");
  server.clock().advance(2h);
  sign_in_as("amy");
  EXPECT_EQ(progress().phase(), v1::PHASE_FINISHED);
  EXPECT_EQ(refusal(send(restart())), kForbidden);
}

TEST_P(PlayingPlaylists, AMoveOutsideItsTimeIsRefusedAndCostsNothing) {
  ok(create(fixed(import_levels(3)) +
            R"(, "startTime": "2027-01-15T09:00:00Z", "endTime": "2027-01-15T10:00:00Z")"));
  wait_for("2027-01-15T09:00:00Z", -1ms);
  const v1::Progress early = progress();
  EXPECT_EQ(std::tuple(early.phase(), early.has_level(), text_of(early.start_time())),
            std::tuple(v1::PHASE_WAITING, false, "2027-01-15T09:00:00Z"));
  EXPECT_EQ(refusal(send(wrong())), kForbidden);
  EXPECT_EQ(refusal(entries()), "CODE_NOT_FOUND NOT_FOUND board");
  wait_for("2027-01-15T10:00:00Z", -1ms);
  const v1::Level first = progress().level();
  const v1::Progress last = win().progress();
  server.clock().advance(1ms);
  EXPECT_EQ(refusal(send(winning(last.level()), "amy", last.turn())), kForbidden);
  EXPECT_TRUE(ok(send(winning(first), "amy", 1)).replayed());
  const v1::Progress after = progress();
  EXPECT_EQ(std::tuple(after.phase(), after.turn(), after.score(), after.can_restart()),
            std::tuple(v1::PHASE_FINISHED, last.turn(), 100, false));
  EXPECT_EQ(text_of(runs().runs(0).end_time()), "2027-01-15T10:00:00Z");
  EXPECT_EQ(std::pair(progress("late").phase(), progress("late").has_level()),
            std::pair(v1::PHASE_FINISHED, false));
  EXPECT_EQ(scores(), "amy:100");
}

class PlaylistFormats : public PlaylistServer {};
RUN_ON_SQLITE(PlaylistFormats);

TEST_P(PlaylistFormats, AWindowHasItsOwnTriesSkipsRobotsAndPointsAndTheBestRunCounts) {
  import_levels(5);
  ok(create(
      R"("window": {}, "format": {"tries": 3, "skips": true, "winsPerRobot": 2, "basePoints": 40})"));
  EXPECT_EQ(std::tuple(progress().phase(), progress().tries_left(), progress().has_level_count()),
            std::tuple(v1::PHASE_PLAYING, 3, false));
  EXPECT_EQ(win("amy", 2).progress().robots(), 1);
  EXPECT_EQ(ok(send(skip())).progress().tries_left(), 2);
  EXPECT_EQ(ok(send(robot())).outcome().points(), 100);
  for (int i = 0; i < 3; ++i) ok(send(wrong()));
  EXPECT_EQ(progress().phase(), v1::PHASE_FINISHED);
  EXPECT_THAT(send(wrong()).error().message, HasSubstr("restart"));
  ok(send(restart()));
  win();
  EXPECT_EQ(scores(), "amy:400");
  EXPECT_EQ(scores("sums.all-time"), "");
  EXPECT_EQ(runs().runs_size(), 2);
  const evidence::ExportReport report = verified(ok(exported()), runs().runs(0).receipt());
  EXPECT_EQ(std::pair(report.problem, report.moves), std::pair(std::string(), std::int64_t{7}));
}

TEST_P(PlaylistFormats, EachHasAProgressOfItsOwnAndARequestMustMeanOne) {
  const std::string list = fixed(import_levels(2));
  ok(create(list));
  ok(create(list + R"(, "name": "other")"));
  win();
  playlist = "other";
  EXPECT_EQ(progress().turn(), 1);
  EXPECT_THAT(runs().runs(), testing::IsEmpty());
  for (const Json& request :
       {Json{{"gameName", "sums"}, {"mode", "MODE_PLAYLIST"}},
        Json{{"gameName", "sums"}, {"mode", "MODE_DAILY"}, {"playlist", "cup"}}}) {
    EXPECT_EQ(refusal(call<v1::GetCurrentLevelResponse, v1::GetCurrentLevelRequest>(
                  "PlayService/GetCurrentLevel", request, "amy")),
              invalid("playlist"));
  }
  EXPECT_EQ(refusal(server.player(Protocol::kGrpc).submit_move("sums", 1, restart())), kForbidden);
}

TEST_P(PlaylistFormats, APlayerOfManyIsExportedSummedUpAndErased) {
  constexpr int kPlaylists = 53;
  const std::string list = fixed(import_levels(1));
  for (int i = 0; i < kPlaylists; ++i) {
    playlist = "p" + std::to_string(i);
    ok(create(list + R"(, "name": ")" + playlist + "\""));
    win();
  }
  Words names;
  std::string player;
  for (Json request = Json::object(); true;) {
    const auto page = ok(call<v1::ExportPlayerResponse, v1::ExportPlayerRequest>(
        "PlayerService/ExportPlayer", request, "amy"));
    EXPECT_LT(page.histories_size(), kPlaylists);
    player += page.player().id();
    for (const v1::PlayerHistory& own : page.histories()) {
      names.push_back(own.playlist());
      EXPECT_EQ(std::tuple(own.mode(), own.moves_size(), own.runs(0).playlist()),
                std::tuple(v1::MODE_PLAYLIST, 1, own.playlist()));
    }
    if (page.next_page_token().empty()) break;
    request["pageToken"] = page.next_page_token();
  }
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), kPlaylists);
  EXPECT_EQ(names.size(), kPlaylists);
  const auto summary = ok(call<v1::GetPlayerSummaryResponse, v1::GetPlayerSummaryRequest>(
      "AdminService/GetPlayerSummary", {{"playerId", player}}));
  EXPECT_EQ(std::pair(summary.runs_size(), summary.ranks_size()), std::pair(20, 20));
  EXPECT_EQ(summary.ranks(19).board(), "sums.playlist.p52");
  const auto moves = ok(call<v1::ExportMovesResponse, v1::ExportMovesRequest>(
      "AdminService/ExportMoves", Json::object()));
  EXPECT_THAT(std::vector({moves.moves(0).playlist(), moves.moves(1).playlist()}),
              ElementsAre("p0", "p1"));

  EXPECT_EQ(scores("sums.playlist.p7"), "amy:100");
  ok(call<v1::DeletePlayerResponse, v1::DeletePlayerRequest>("PlayerService/DeletePlayer",
                                                             Json::object(), "amy"));
  const evidence::ExportReport report = verified(ok(exported("sums.playlist.p7")));
  EXPECT_EQ(std::tuple(report.problem, report.entries, report.omissions), std::tuple("", 0, 1));
}

}  // namespace
}  // namespace stonecutter::test
