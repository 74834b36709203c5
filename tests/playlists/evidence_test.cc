#include "evidence/chain.h"
#include "evidence/timestamps.h"
#include "playlists/playlist_server.h"
#include "support/contest.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* kCupBoard = "birds.playlist.cup.2027-01-15";

// A ranked daily list of three birds levels, on which amy misses, wins, skips and wins.
class PlaylistEvidence : public Contest {
 protected:
  PlaylistEvidence() {
    server.stock(game, 3);
    for (const v1::Level& level : server.catalogue(game)) ids.push_back(level.id());
    create(
        R"("repeat": "REPEAT_DAILY", "timeZone": "Europe/London", "runs": 2, "format": {"tries": 3, "skips": true})");
    send("amy", miss(game));
    send_win("amy");
    send("amy", skip());
    send_win("amy");
    send_win("zed");
  }

  void create(const std::string& members) {
    ok(server.admin<v1::CreatePlaylistResponse>(
        "CreatePlaylist",
        parse<v1::CreatePlaylistRequest>(
            R"({"playlist": )" +
            PlaylistCalls::playlist_json(R"("gameName": "birds", "name": ")" + playlist + "\", " +
                                         PlaylistCalls::fixed(ids) + ", " + members) +
            "}")));
  }

  template <typename Response, typename Request>
  Response ask(const std::string& method, const std::string& name, Request request = {}) {
    request.set_game(game);
    request.set_playlist(playlist);
    return ok(server.channel(GetParam())
                  .call<Response>("PlayService/" + method, request, server.token(name)));
  }
  v1::Progress where(const std::string& name) {
    return ask<v1::GetCurrentLevelResponse, v1::GetCurrentLevelRequest>("GetCurrentLevel", name)
        .progress();
  }
  void send(const std::string& name, const v1::Move& move) {
    server.clock().advance(pause);
    v1::SubmitMoveRequest request;
    request.set_turn(where(name).turn());
    *request.mutable_move() = move;
    ask<v1::SubmitMoveResponse>("SubmitMove", name, request);
  }
  void send_win(const std::string& name) { send(name, server.win(where(name).level())); }
  v1::Run run_of(const std::string& name) {
    return ask<v1::ListRunsResponse, v1::ListRunsRequest>("ListRuns", name).runs(0);
  }

  Words ids;
  std::string playlist = "cup";
  std::chrono::seconds pause{10};
};
INSTANTIATE_TEST_SUITE_P(Over, PlaylistEvidence, testing::Values(Protocol::kHttp),
                         testing::PrintToStringParamName());

TEST_P(PlaylistEvidence, TheExportIsFormat2AndHoldsWithItsReceipts) {
  const std::string file = ok(exported("birds.playlist.cup"));
  const auto header = nlohmann::json::parse(lines_of(file).at(0))["header"];
  EXPECT_EQ(header["formatVersion"], 2);
  EXPECT_EQ(header["playlist"]["format"]["tries"], 3);
  EXPECT_EQ(header["levelIds"], ids);
  const evidence::ExportReport report = verified(file, run_of("zed").receipt());
  EXPECT_EQ(std::tuple(report.problem, report.board, report.entries, report.moves),
            std::tuple("", kCupBoard, 2, 5));
  EXPECT_THAT(report.about_receipt, HasSubstr("rank 2"));
  const auto receipt = evidence::read_receipt(run_of("amy").receipt(),
                                              evidence::KeySet::parse(published_keys()).value())
                           .value();
  EXPECT_EQ(std::tuple(receipt.mode, receipt.playlist, receipt.board, receipt.levels_beaten),
            std::tuple(rules::Mode::kPlaylist, "cup", kCupBoard, 2));

  const std::string yesterdays = run_of("zed").receipt();
  server.clock().advance(24h);
  EXPECT_THAT(verified(ok(exported("birds.playlist.cup")), yesterdays).problem,
              HasSubstr("another"));
  EXPECT_THAT(verified(ok(exported()), yesterdays).problem, HasSubstr("another"));
  EXPECT_THAT(ok(exported()), testing::Not(HasSubstr("playlist")));
  const auto by_server = ok(server.admin<v1::VerifyBoardResponse>(
      "VerifyBoard",
      parse<v1::VerifyBoardRequest>(R"({"board": ")" + std::string(kCupBoard) + "\"}")));
  EXPECT_EQ(std::pair(by_server.entry_count(), by_server.failure_count()), std::pair(2, 0));
}

TEST_P(PlaylistEvidence, TheChainBeginsAsTheManualSays) {
  const v1::Run run = run_of("zed");
  const auto replay =
      ok(visitor().get_replay(parse<v1::GetReplayRequest>(R"({"runId": ")" + run.id() + "\"}")));
  EXPECT_EQ(std::pair(replay.start_tries(), replay.playlist().format().tries()), std::pair(3, 3));
  const v1::PastMove& past = replay.moves(0);
  const std::string start = evidence::sha256(
      "stonecutter.playlist-run" + std::string("\0\0\0\x1d", 4) + kCupBoard +
      evidence::to_bytes({evidence::parse_id(id_of("zed")), evidence::parse_id(run.id()),
                          1'800'000'000'000, 3, 2, 3, 1, 0, 0, 10}));
  std::string bytes =
      start + past.level_id() +
      evidence::to_bytes({replay.levels(0).difficulty(), 0, 1,
                          evidence::time_of(past.time()).time_since_epoch().count()});
  const v1::Shot& shot = past.move().shot();
  rules::append_big_endian<4>(bytes, {1, shot.release_tick(), shot.vx(), shot.vy()});
  EXPECT_THAT(ok(exported(kCupBoard)), HasSubstr(evidence::to_hex(evidence::sha256(bytes))));
}

TEST_P(PlaylistEvidence, AServerThatSignsAChangedFormatListOrPeriodIsCaught) {
  const std::string file = ok(exported(kCupBoard));
  using Change = std::function<void(Lines&)>;
  const auto with = [](const std::string& path, const nlohmann::ordered_json& value) -> Change {
    return [=](Lines& lines) {
      lines[0]["header"][nlohmann::ordered_json::json_pointer(path)] = value;
    };
  };
  const auto both = [](const Change& a, const Change& b) -> Change {
    return [=](Lines& lines) {
      a(lines);
      b(lines);
    };
  };
  EXPECT_EQ(verified(changed(file, with("/playlist/runs", 2), true)).problem, "");
  for (const auto& [change, problem] : std::vector<std::pair<Change, std::string>>{
           {with("/playlist/format/tries", 4), "startTries"},
           {with("/playlist/format/basePoints", 11), "not as recorded"},
           {with("/playlist/format/basePoints", 2'000'000'000), "basePoints"},
           {with("/playlist/format/skips", false), "no skips"},
           {with("/playlist/format/winsPerRobot", 9), "hash chain"},
           {with("/playlist/runs", 1), "hash chain"},
           {with("/playlist/name", "other"), "not its board's"},
           {with("/playlist/repeat", "REPEAT_WEEKLY"), "not those of a period"},
           {with("/playlist/startTime", "2027-01-14T08:00:00Z"), "hash chain"},
           {with("/levelIds", {ids[1], ids[0], ids[2]}), "not the playlist's next"},
           {with("/levelIds", {ids[0], ids[2], ids[1]}), "not the playlist's next"},
           {with("/levelIds", {ids[0], ids[1], ids[2], "more"}), "number of levels"},
           {both(with("/levelIds", {ids[0], ids[1], ids[2], "more"}),
                 with("/playlist/levelCount", 4)),
            "hash chain"},
           {both(with("/levelIds", Lines()), with("/playlist/levelCount", 0)), "not as recorded"},
           {with("/levelIds", Lines()), "not the playlist's next"},
           {with("/board/name", "birds.playlist.cup.2027-01-14"), "hash chain"},
           {with("/board/name", "birds.playlist.cup.2027-01-10"), "not those of a period"},
           {with("/board/endTime", "2027-01-17T08:00:00Z"), "not those of a period"},
           {with("/board/startTime", "2027-01-15T08:00:15Z"), "within the board's period"},
           {both(with("/board/endTime", "2027-01-15T08:00:35Z"),
                 with("/playlist/endTime", "2027-01-15T08:00:35Z")),
            "within the board's period"},
           {with("/formatVersion", 1), "format"}}) {
    const evidence::ExportReport report = verified(changed(file, change, true));
    EXPECT_NE(report.conclusion, evidence::ExportReport::Conclusion::kHolds);
    EXPECT_THAT(report.problem, HasSubstr(problem));
  }
  win("amy");
  EXPECT_THAT(verified(changed(ok(exported()), with("/playlist/name", "cup"), true)).problem,
              HasSubstr("has a playlist"));
}

TEST_P(PlaylistEvidence, ModerationWorksAsOnAnyBoard) {
  const std::string run = run_of("amy").id();
  send("amy", PlaylistCalls::restart());
  send_win("amy");
  EXPECT_EQ(ranks(kCupBoard), "1:amy 2:zed");
  EXPECT_EQ(moderate<v1::VoidRunRequest>("VoidRun", "runId", run), "ok");
  EXPECT_EQ(ranks(kCupBoard), "1:zed 2:amy");
  EXPECT_EQ(moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", id_of("zed")), "ok");
  const evidence::ExportReport report = verified(ok(exported(kCupBoard)));
  EXPECT_EQ(std::tuple(report.problem, report.entries, report.omissions), std::tuple("", 1, 2));
}

TEST_P(PlaylistEvidence, EachSaysWhetherItHoldsAFlaggedRunAndAnUnrankedOneFlagsNone) {
  pause = 0s;
  v1::Move slow = miss(game);
  slow.mutable_shot()->set_release_tick(7'200);
  for (const auto& [name, members, status, flags] :
       std::vector<std::tuple<std::string, std::string, v1::RunStatus, int>>{
           {"unranked", R"("unranked": true, "holdFlagged": true)", v1::RUN_STATUS_COUNTED, 0},
           {"lenient", R"("runs": 0)", v1::RUN_STATUS_COUNTED, 1},
           {"strict", R"("holdFlagged": true)", v1::RUN_STATUS_HELD, 2}}) {
    playlist = name;
    create(members);
    for (int i = 0; i < 2; ++i) send("bot", slow);
    send_win("bot");
    EXPECT_EQ(run_of("bot").status(), status);
    EXPECT_EQ(ok(server.admin<v1::ListFlaggedRunsResponse>("ListFlaggedRuns",
                                                           v1::ListFlaggedRunsRequest()))
                  .runs_size(),
              flags);
  }
  EXPECT_EQ(ranks("birds.playlist.lenient") + "/" + ranks("birds.playlist.strict"), "1:bot/");
}

}  // namespace
}  // namespace stonecutter::test
