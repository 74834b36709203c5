#include "support/contest.h"
#include "support/process.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// The fake clock starts on a Friday at 08:00, in week 2 of 2027.
constexpr auto kUntilMonday = 64h;

class Boards : public Contest {
 protected:
  void seven_equal_scores() {
    for (const char* name : {"g", "f", "e", "d", "c", "b", "a"}) win(name);
  }
  std::string around(const std::string& name) {
    return ranks("birds.all-time", R"({"pageSize": 5, "aroundPlayerId": ")" + id_of(name) + "\"}");
  }
  Result<v1::GetReplayResponse> replay(const std::string& run, const std::string& token = {}) {
    return visitor().get_replay(parse<v1::GetReplayRequest>(
        R"({"pageSize": 2, "runId": ")" + run + R"(", "pageToken": ")" + token + "\"}"));
  }
  // Less the two imports that stocked the server.
  std::vector<std::string> audit_log() {
    std::vector<std::string> actions;
    const auto log = ok(
        server.admin<v1::ListAuditEventsResponse>("ListAuditEvents", v1::ListAuditEventsRequest()));
    for (const v1::AuditEvent& event : log.events())
      actions.push_back(event.action() + ":" + event.detail() + event.reason());
    for (int i = 0; i < 2; ++i, actions.pop_back())
      EXPECT_THAT(actions.back(), testing::StartsWith("ImportLevels:"));
    return actions;
  }
};
RUN_OVER_BOTH_PROTOCOLS(Boards);

TEST_P(Boards, OfEqualScoresTheFirstRanksHigherBeforeAndAfterARestart) {
  win("zed");
  EXPECT_EQ(ranks(), "1:zed");
  win("amy");
  EXPECT_EQ(ranks(), "1:zed 2:amy");
  server.restart();
  EXPECT_EQ(ranks(), "1:zed 2:amy");
  win("amy");
  win("zed");
  EXPECT_EQ(ranks("birds.weekly"), "1:amy 2:zed");
  EXPECT_EQ(ranks("shapes.all-time"), "");
}

TEST_P(Boards, ANewNameShowsAtOnce) {
  win("zed");
  EXPECT_EQ(ranks(), "1:zed");
  ok(server.player(GetParam(), "zed").update_player("zoe"));
  EXPECT_EQ(ranks(), "1:zoe");
}

TEST_P(Boards, AnEntryIsThePlayersBestRunEndedOrNot) {
  const v1::Progress best = win("amy", 2);
  start_over("amy");
  win("amy", 2);
  EXPECT_EQ(ok(entries("birds.all-time")).entries().at(0).run_id(), best.run_id());
  const v1::Progress better = win("amy");
  const auto page = ok(entries("birds.all-time"));
  EXPECT_EQ(page.total_size(), 1);
  EXPECT_EQ(page.entries().at(0).run_id(), better.run_id());
  EXPECT_EQ(page.entries().at(0).score(), better.score());
}

TEST_P(Boards, AroundAPlayerKeepsItsSizeAtBothEnds) {
  seven_equal_scores();
  EXPECT_EQ(around("g"), "1:g 2:f 3:e 4:d 5:c");
  EXPECT_EQ(around("f"), "1:g 2:f 3:e 4:d 5:c");
  EXPECT_EQ(around("d"), "2:f 3:e 4:d 5:c 6:b");
  EXPECT_EQ(around("a"), "3:e 4:d 5:c 6:b 7:a");
}

TEST_P(Boards, PagingShowsEachOldRowOnceAsNewLeadersArrive) {
  seven_equal_scores();
  int leaders = 0;
  for (const std::string size : {"1", "2", "5", "7"}) {
    std::string old_rows;
    std::string token;
    do {
      const auto page = ok(entries(
          "birds.all-time", R"({"pageSize": )" + size + R"(, "pageToken": ")" + token + "\"}"));
      for (const v1::Entry& entry : page.entries())
        old_rows += entry.display_name().size() == 1 ? entry.display_name() : "";
      token = page.next_page_token();
      if (!old_rows.empty()) win("leader " + std::to_string(++leaders), 2);
    } while (!token.empty());
    EXPECT_EQ(old_rows, "gfedcba");
  }
}

TEST_P(Boards, EveryAcknowledgedWinShowsAtOnceUnderLoad) {
  const v1::Move move = server.win(progress("0").level());
  all_at_once(6, [&](int i) {
    Client client = server.player(GetParam(), std::to_string(i));
    auto request = parse<v1::ListEntriesRequest>(R"({"board": "birds.weekly", "pageSize": 1})");
    request.set_around_player_id(ok(client.get_player()).id());
    for (int turn = 1; turn <= 50; ++turn) {
      const int score = ok(client.submit_move(game, turn, move)).progress().score();
      EXPECT_EQ(ok(client.list_entries(request)).entries().at(0).score(), score);
    }
    return 0;
  });
}

TEST_P(Boards, AWeekCountsThePointsEarnedWithinIt) {
  server.clock().advance(kUntilMonday - 1ms);
  const int by_sunday = win("amy", 3).score();
  server.clock().advance(1ms);
  const int in_all = win("amy").score();
  for (int start = 0; start < 2; ++start) {
    EXPECT_EQ(ok(entries("birds.weekly.2027-W02")).entries().at(0).score(), by_sunday);
    EXPECT_EQ(ok(entries("birds.weekly")).entries().at(0).score(), in_all - by_sunday);
    EXPECT_EQ(ok(entries("birds.all-time")).entries().at(0).score(), in_all);
    server.restart();
  }
  EXPECT_FALSE(ok(entries("birds.weekly.2027-W02")).board().final());
  server.clock().advance(1min);
  EXPECT_TRUE(ok(entries("birds.weekly.2027-W02")).board().final());
}

TEST_P(Boards, PastBoardsAreListedAndStayRightWhenTheyDoNotAllFitInMemory) {
  for (int week = 0; week < 20; ++week) {
    win("amy");
    ASSERT_EQ(ranks("birds.weekly"), "1:amy");
    server.clock().advance(7 * 24h);
  }
  std::vector<std::string> names;
  auto request = parse<v1::ListBoardsRequest>(R"({"game": "GAME_BIRDS", "pageSize": 2})");
  do {
    const auto page = ok(visitor().list_boards(request));
    for (const v1::Board& board : page.boards()) names.push_back(board.name());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  ASSERT_EQ(names.size(), 24);
  EXPECT_THAT(std::span(names).first(5),
              ElementsAre("birds.all-time", "birds.weekly.2027-W22", "birds.daily.2027-06-04",
                          "birds.rating", "birds.weekly.2027-W21"));
  for (const std::string& name : std::span(names).subspan(4)) EXPECT_EQ(ranks(name), "1:amy");
  moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", id_of("amy"));
  for (const std::string& name : names) EXPECT_EQ(ranks(name), "");
}

TEST_P(Boards, WhenTheLeaderIsBannedOrDeletedEveryBoardMovesUpAtOnce) {
  const std::string run = win("zed", 2).run_id();
  win("amy");
  const auto expect_ranks = [&](const std::string& expected) {
    EXPECT_EQ(ranks(), expected);
    EXPECT_EQ(ranks("birds.weekly"), expected);
    EXPECT_EQ(around("amy"), expected);
    EXPECT_EQ(replay(run).has_value(), expected != "1:amy");
  };
  expect_ranks("1:zed 2:amy");
  moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", id_of("zed"), R"({"reason": "spam"})");
  expect_ranks("1:amy");
  server.restart();
  expect_ranks("1:amy");
  EXPECT_EQ(refusal(server.player(GetParam(), "zed").get_current_level(game)),
            "CODE_PERMISSION_DENIED PLAYER_BANNED");
  EXPECT_EQ(latest_run("zed").receipt(), "");
  moderate<v1::UnbanPlayerRequest>("UnbanPlayer", "playerId", id_of("zed"));
  expect_ranks("1:zed 2:amy");
  EXPECT_THAT(audit_log(), ElementsAre("UnbanPlayer:", "BanPlayer:spam"));
  moderate<v1::AdminServiceDeletePlayerRequest>("DeletePlayer", "playerId", id_of("zed"));
  expect_ranks("1:amy");
  EXPECT_THAT(audit_log(), ElementsAre("DeletePlayer:", "UnbanPlayer:", "BanPlayer:"));
}

TEST_P(Boards, VoidingARunBringsUpThePlayersNextBest) {
  win("zed");
  start_over("zed");
  win("amy", 2);
  const std::string run = win("zed", 3).run_id();
  EXPECT_EQ(moderate<v1::VoidRunRequest>("VoidRun", "runId", run), "ok");
  win("zed");
  EXPECT_EQ(ranks(), "1:amy 2:zed");
  EXPECT_EQ(latest_run("zed").status(), v1::RUN_STATUS_VOIDED);
  EXPECT_EQ(latest_run("zed").receipt(), "");
  moderate<v1::RestoreRunRequest>("RestoreRun", "runId", run);
  moderate<v1::RenamePlayerRequest>("RenamePlayer", "playerId", id_of("zed"),
                                    R"({"displayName": "z"})");
  EXPECT_EQ(ranks(), "1:z 2:amy");
  EXPECT_THAT(audit_log(),
              ElementsAre(R"(RenamePlayer:from "zed" to "z")", "RestoreRun:", "VoidRun:"));
  EXPECT_EQ(moderate<v1::VoidRunRequest>("VoidRun", "runId", "none"),
            "CODE_NOT_FOUND NOT_FOUND runId");
  EXPECT_EQ(moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", run),
            "CODE_NOT_FOUND NOT_FOUND playerId");
  EXPECT_EQ(moderate<v1::VoidRunRequest>("VoidRun", "runId", run,
                                         R"({"reason": ")" + std::string(501, 'x') + "\"}"),
            invalid("reason"));
}

TEST_P(Boards, AReplayIsOfARunOnABoardOldestFirstWithItsLevels) {
  play("amy", miss(game));
  win("amy");
  play("amy", miss(game));
  const std::string best = win("amy").run_id();
  start_over("amy");
  const auto first = ok(replay(best));
  const auto second = ok(replay(best, first.next_page_token()));
  EXPECT_EQ(first.start_tries(), 4);
  EXPECT_EQ(first.moves().at(0).turn(), 2);
  EXPECT_TRUE(second.moves().at(1).move().has_resign());
  EXPECT_EQ(second.next_page_token(), "");
  ASSERT_EQ(first.levels_size(), 1);
  EXPECT_SAME(first.levels(0), progress("amy").level());
  EXPECT_EQ(first.run().receipt(), "");
  EXPECT_EQ(refusal(replay(win("amy").run_id())), "CODE_NOT_FOUND NOT_FOUND runId");
}

TEST_P(Boards, ABadNameTokenOrPlayerIsNamed) {
  win("amy");
  win("zed");
  EXPECT_EQ(refusal(entries("birds.monthly")), invalid("board"));
  EXPECT_EQ(refusal(exported("birds.monthly")), invalid("board"));
  EXPECT_EQ(refusal(entries("birds.daily.2030-01-01")), "CODE_NOT_FOUND NOT_FOUND board");
  EXPECT_EQ(refusal(entries("birds.weekly", R"({"aroundPlayerId": "x"})")),
            "CODE_NOT_FOUND NOT_FOUND aroundPlayerId");
  const std::string token = ok(entries("birds.all-time", R"({"pageSize": 1})")).next_page_token();
  EXPECT_EQ(refusal(entries("birds.weekly", R"({"pageToken": ")" + token + "\"}")),
            invalid("pageToken"));
}

class FairPlay : public Contest {
 protected:
  FairPlay()
      : Contest([](cli::ServerOptions& options) {
          options.service.hold_flagged = GetParam() == Protocol::kHttp;
        }) {}

  v1::ListFlaggedRunsResponse flagged() {
    return ok(
        server.admin<v1::ListFlaggedRunsResponse>("ListFlaggedRuns", v1::ListFlaggedRunsRequest()));
  }
};
RUN_OVER_BOTH_PROTOCOLS(FairPlay);

TEST_P(FairPlay, ShotsThatArriveBeforeTheirReleaseAreFlaggedAndHeldOnlyIfAsked) {
  const v1::Move late = parse<v1::Move>(R"({"shot": {"releaseTick": 7200, "vx": -5000}})");
  for (const std::string name : {"patient", "hasty"}) {
    win(name);
    if (name == "patient") server.clock().advance(1min);
    play(name, late);
    win(name);
  }
  const auto runs = flagged().runs();
  ASSERT_EQ(runs.size(), 1);
  EXPECT_EQ(runs[0].player_id(), id_of("hasty"));
  EXPECT_THAT(runs[0].evidence(), HasSubstr("at least 61.0 s to make, and arrived within 0.0 s"));
  EXPECT_EQ(ranks(), GetParam() == Protocol::kHttp ? "1:patient" : "1:patient 2:hasty");
  moderate<v1::RestoreRunRequest>("RestoreRun", "runId", runs[0].run().id());
  win("hasty");
  EXPECT_EQ(ranks(), "1:hasty 2:patient");
}

TEST_P(FairPlay, AModeratorIsToldWhoseRunItIsAndThatABanOutlastsItsRestoring) {
  win("hasty");
  play("hasty", parse<v1::Move>(R"({"shot": {"releaseTick": 7200, "vx": -5000}})"));
  const std::string run = win("hasty").run_id();
  const std::string player = id_of("hasty");
  const std::string naming_run = R"({"runId": ")" + run + "\"}";
  const auto restore = [&] {
    return ok(server.admin<v1::RestoreRunResponse>("RestoreRun",
                                                   parse<v1::RestoreRunRequest>(naming_run)));
  };
  EXPECT_FALSE(flagged().runs(0).player_banned());
  EXPECT_FALSE(restore().player_banned());

  moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", player);
  EXPECT_TRUE(restore().player_banned());
  EXPECT_EQ(ranks(), "");
  const v1::FlaggedRun listed = flagged().runs(0);
  EXPECT_EQ(std::tuple(listed.display_name(), listed.player_banned()), std::tuple("hasty", true));
  const auto replay = ok(server.admin<v1::AdminServiceGetReplayResponse>(
      "GetReplay", parse<v1::AdminServiceGetReplayRequest>(naming_run)));
  EXPECT_EQ(std::tuple(replay.player().display_name(), replay.player().banned(), replay.evidence()),
            std::tuple("hasty", true, listed.evidence()));
  moderate<v1::UnbanPlayerRequest>("UnbanPlayer", "playerId", player);
  EXPECT_EQ(ranks(), "1:hasty");

  const auto names_in_log = [&] {
    std::string names;
    const auto log = ok(
        server.admin<v1::ListAuditEventsResponse>("ListAuditEvents", v1::ListAuditEventsRequest()));
    for (const v1::AuditEvent& event : log.events()) names += event.display_name() + ",";
    return names;
  };
  EXPECT_EQ(names_in_log(), "hasty,hasty,hasty,hasty,,,");
  moderate<v1::AdminServiceDeletePlayerRequest>("DeletePlayer", "playerId", player);
  EXPECT_THAT(names_in_log(), testing::Not(HasSubstr("hasty")));
}

TEST_P(Boards, FriendsKeepTheirRanksOnTheWholeBoard) {
  for (int wins = 4; const char* name : {"amy", "bob", "kim", "zed"}) win(name, wins--);
  const auto friends = [&](const Words& ids, const std::string& more = {}) {
    return R"({"playerIds": )" + nlohmann::json(ids).dump() + more + "}";
  };
  const Words ids{id_of("zed"), id_of("no entry"), id_of("bob"), id_of("zed"), "0123456789abcdef"};
  EXPECT_EQ(ranks("birds.all-time", friends(ids)), "2:bob 4:zed");
  const auto first = ok(entries("birds.weekly", friends(ids, R"(, "pageSize": 1)")));
  EXPECT_EQ(std::tuple(ranks_in(first), first.total_size()), std::tuple("2:bob", 4));
  EXPECT_EQ(
      ranks("birds.weekly", friends(ids, R"(, "pageToken": ")" + first.next_page_token() + "\"")),
      "4:zed");
  moderate<v1::BanPlayerRequest>("BanPlayer", "playerId", id_of("bob"));
  EXPECT_EQ(ranks("birds.all-time", friends(ids)), "3:zed");

  EXPECT_EQ(ranks("birds.all-time", friends(Words(200, ids[0]))), "3:zed");
  EXPECT_EQ(refusal(entries("birds.all-time", friends(Words(201, ids[0])))), invalid("playerIds"));
  EXPECT_EQ(refusal(entries("birds.all-time", friends({ids[0], "amy"}))), invalid("playerIds[1]"));
  EXPECT_EQ(refusal(entries("birds.all-time", friends(ids, R"(, "aroundPlayerId": "1")"))),
            invalid("aroundPlayerId"));
}

}  // namespace
}  // namespace stonecutter::test
