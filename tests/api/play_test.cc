#include <set>

#include "support/test_server.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

constexpr const char* kStale = "CODE_ABORTED STALE_TURN turn";

// Simultaneous moves come over both protocols, but ThreadSanitizer cannot see gRPC's locks.
#ifdef STONECUTTER_TEST_HTTP_ONLY
Protocol protocol_of_sender(int) { return Protocol::kHttp; }
#else
Protocol protocol_of_sender(int sender) { return Protocol(sender % 2); }
#endif

// Each game over one of the protocols, which share everything past the transport.
class Play : public OverBothProtocols {
 protected:
  Play() {
    server.stock(game, 12);
    progress = ok(client.get_current_level(game));
  }

  Result<v1::SubmitMoveResponse> submit(const v1::Move& move) {
    auto reply = client.submit_move(game, progress.turn(), move);
    if (reply) progress = reply->progress();
    return reply;
  }
  v1::Outcome play(const v1::Move& move, int times = 1) {
    while (--times > 0) ok(submit(move));
    return ok(submit(move)).outcome();
  }
  void win(int times = 1) {
    while (times-- > 0) ASSERT_TRUE(play(server.win(progress.level())).won());
  }
  void expect_refused(const v1::Move& move, const std::string& how) {
    EXPECT_EQ(refusal(submit(move)), how);
    EXPECT_SAME(ok(client.get_current_level(game)), progress);
  }
  template <typename Request>
  Request request(const std::string& json = "{}") {
    auto message = parse<Request>(json);
    message.set_game(game);
    return message;
  }
  v1::ListMovesResponse moves(const std::string& json = "{}") {
    return ok(client.list_moves(request<v1::ListMovesRequest>(json)));
  }
  v1::ListRunsResponse runs(const std::string& json = "{}") {
    return ok(client.list_runs(request<v1::ListRunsRequest>(json)));
  }
  void restart() {
    server.restart();
    client = server.player(GetParam());
  }

  v1::Game game = GetParam() == Protocol::kGrpc ? v1::GAME_BIRDS : v1::GAME_SHAPES;
  TestServer server;
  Client client = server.player(GetParam());
  v1::Progress progress;
};
RUN_OVER_BOTH_PROTOCOLS(Play);

TEST_P(Play, BeginsInWarmUpOnALevelThatHidesItsSolution) {
  v1::Progress expected = parse<v1::Progress>(
      R"({"turn": 1, "phase": "PHASE_WARM_UP", "canSkip": true, "assist": true})");
  *expected.mutable_level() = ok(client.get_level(progress.level().id()));
  EXPECT_SAME(progress, expected);
  EXPECT_FALSE(progress.level().has_solution() || progress.level().has_solver_effort() ||
               progress.level().has_rating());
}

TEST_P(Play, WarmUpKeepsTheLevelOnAMissAndPricesTheWinByTheMisses) {
  expect_refused(robot(), kForbidden);
  expect_refused(resign(), kForbidden);
  const std::string skipped = progress.level().id();
  play(skip());
  const v1::Level level = progress.level();
  EXPECT_NE(level.id(), skipped);
  EXPECT_FALSE(play(miss(game), 2).won());
  restart();
  EXPECT_SAME(ok(client.get_current_level(game)).level(), level);
  EXPECT_EQ(play(server.win(level)).points(), (10 + (level.difficulty() / 10)) * 3);
  EXPECT_EQ(progress.phase(), v1::PHASE_PLAYING);
  EXPECT_EQ(progress.tries_left(), 5);
  EXPECT_EQ(runs().runs(0).id(), progress.run_id());
  EXPECT_FALSE(runs().runs(0).has_end_time());
}

TEST_P(Play, ALossKeepsTheLevelAndTheRunsTotalsUntilTheNextLevel) {
  win(2);
  play(skip());
  play(miss(game), 3);
  EXPECT_EQ(progress.tries_left(), 1);
  EXPECT_FALSE(progress.can_skip());
  expect_refused(skip(), kForbidden);
  const v1::Progress last_try = progress;
  server.clock().advance(std::chrono::seconds(90));
  play(miss(game), 3);
  EXPECT_EQ(progress.phase(), v1::PHASE_OVER);
  EXPECT_EQ(progress.level().id(), last_try.level().id());
  EXPECT_EQ(progress.run_id(), last_try.run_id());
  EXPECT_EQ(progress.score(), last_try.score());
  expect_refused(resign(), kForbidden);

  EXPECT_EQ(play(server.win(progress.level())).points(), 0);
  EXPECT_EQ(progress.phase(), v1::PHASE_WARM_UP);
  EXPECT_EQ(progress.run_id(), "");
  EXPECT_EQ(progress.score(), 0);
  const v1::Run run = runs().runs(0);
  EXPECT_EQ(run.score(), last_try.score());
  EXPECT_EQ(run.levels_beaten(), 2);
  EXPECT_EQ(run.end_time().seconds() - run.start_time().seconds(), 90);
}

TEST_P(Play, ARobotPlaysTheStoredSolution) {
  win(4);
  expect_refused(robot(), kForbidden);
  win();
  play(miss(game));
  const v1::Level level = progress.level();
  const v1::Outcome outcome = play(robot());
  EXPECT_TRUE(outcome.won());
  EXPECT_SAME(outcome.played(), server.win(level));
  EXPECT_EQ(outcome.points(), (10 + (level.difficulty() / 10)) * 4);
  EXPECT_EQ(progress.robots(), 0);
  EXPECT_EQ(progress.levels_beaten(), 6);
}

TEST_P(Play, NoLevelComesTwiceUntilAllAreSeenAndThenTheOldestDoes) {
  std::vector<std::string> dealt;
  for (std::size_t i = 0; i < 24; ++i) {
    // The list is stored whole only now and then.
    if (i == 3 || i == 7 || i == 8 || i == 14) restart();
    dealt.push_back(progress.level().id());
    play(skip());
  }
  EXPECT_EQ(std::set(dealt.begin(), dealt.begin() + 12).size(), 12);
  EXPECT_TRUE(std::equal(dealt.begin() + 12, dealt.end(), dealt.begin()));
}

TEST_P(Play, ABadMoveCostsNothing) {
  win();
  const bool birds = game == v1::GAME_BIRDS;
  expect_refused({}, invalid("move"));
  expect_refused(miss(birds ? v1::GAME_SHAPES : v1::GAME_BIRDS),
                 invalid(birds ? "move.cuts" : "move.shot"));
  expect_refused(
      parse<v1::Move>(birds ? R"({"shot": {"vy": 14501}})" : R"({"cuts": {"rotation": 5}})"),
      invalid(birds ? "move.shot.vy" : "move.cuts.rotation"));
  EXPECT_EQ(refusal(client.submit_move(game, 0, miss(game))), invalid("turn"));
  EXPECT_EQ(refusal(client.submit_move(v1::GAME_UNSPECIFIED, 2, miss(game))), invalid("game"));
  EXPECT_EQ(refusal(client.submit_move(static_cast<v1::Game>(7), 2, miss(game))), invalid("game"));
  EXPECT_EQ(moves().moves_size(), 1);
}

TEST_P(Play, InShapesCutsOverParHalveThePointsAndHaveABudget) {
  game = v1::GAME_SHAPES;
  server.stock(game, 2);
  progress = ok(client.get_current_level(game));
  v1::Move move = server.win(progress.level());
  for (int i = 0; i < 3; ++i)
    *move.mutable_cuts()->add_lines() =
        parse<v1::Line>(R"({"a": {"x": 99000}, "b": {"x": 99000, "y": 1}})");
  expect_refused(move, invalid("move.cuts.lines"));
  move.mutable_cuts()->mutable_lines()->RemoveLast();
  const int full = (10 + (progress.level().difficulty() / 10)) * 5;
  const v1::Outcome outcome = play(move);
  EXPECT_FALSE(outcome.perfect());
  EXPECT_EQ(outcome.points(), full / 2);
}

TEST_P(Play, ALostReplyIsResentAfterARestartOverBothProtocolsAndStoredOnce) {
  const v1::Move move = server.win(progress.level());
  const v1::Outcome first = play(move);
  restart();
  for (const auto& reply : all_at_once(8, [&](int i) {
         return ok(server.player(protocol_of_sender(i)).submit_move(game, 1, move));
       })) {
    EXPECT_TRUE(reply.replayed());
    EXPECT_SAME(reply.outcome(), first);
    EXPECT_SAME(reply.progress(), progress);
  }
  EXPECT_EQ(moves().moves_size(), 1);
}

TEST_P(Play, EightFirstSendsOfOneMoveApplyItOnce) {
  const v1::Move move = server.win(progress.level());
  const auto replies = all_at_once(8, [&](int i) {
    return ok(server.player(protocol_of_sender(i)).submit_move(game, 1, move));
  });
  EXPECT_EQ(std::ranges::count(replies, false, &v1::SubmitMoveResponse::replayed), 1);
  for (const auto& reply : replies) {
    EXPECT_SAME(reply.outcome(), replies[0].outcome());
    EXPECT_SAME(reply.progress(), ok(client.get_current_level(game)));
  }
  EXPECT_EQ(moves().moves_size(), 1);
  EXPECT_EQ(runs().runs_size(), 1);
}

TEST_P(Play, OfTwoMovesForOneTurnOnlyTheStoredOneIsAnswered) {
  for (int round = 0; round < 10; ++round) {
    const std::array rivals{server.win(progress.level()), miss(game)};
    const auto replies = all_at_once(2, [&](int i) {
      return server.player(protocol_of_sender(i))
          .submit_move(game, progress.turn(), rivals.at(static_cast<std::size_t>(i)));
    });
    const std::size_t winner = replies[0] ? 0 : 1;
    EXPECT_EQ(refusal(replies[1 - winner]), kStale);
    progress = ok(client.get_current_level(game));
    EXPECT_SAME(ok(replies[winner]).progress(), progress);
    EXPECT_SAME(ok(replies[winner]).outcome(), moves().moves(0).outcome());
  }
}

TEST_P(Play, AnyEarlierTurnReplaysButOnlyWithItsOwnMove) {
  play(skip());
  play(miss(game), 140);
  EXPECT_TRUE(ok(client.submit_move(game, 1, skip())).replayed());
  EXPECT_EQ(refusal(client.submit_move(game, 1, miss(game))), kStale);
  EXPECT_EQ(refusal(client.submit_move(game, progress.turn() + 1, miss(game))), kStale);
  EXPECT_SAME(ok(client.get_current_level(game)), progress);
}

TEST_P(Play, AnotherPlayersMovesAndRunsAreTheirOwn) {
  win();
  Client other = server.player(GetParam(), "second");
  EXPECT_FALSE(ok(other.submit_move(game, 1, moves().moves(0).move())).replayed());
  EXPECT_SAME(ok(client.get_current_level(game)), progress);
  EXPECT_EQ(refusal(other.list_moves(
                request<v1::ListMovesRequest>(R"({"runId": ")" + progress.run_id() + "\"}"))),
            "CODE_NOT_FOUND NOT_FOUND runId");
}

TEST_P(Play, HistoryPagesNewestFirstAndSurvivesARestart) {
  for (int run = 0; run < 3; ++run) {
    win(2);
    play(resign());
    play(skip());
  }
  std::vector<int> turns;
  for (std::string token; turns.empty() || !token.empty(); play(miss(game))) {
    const auto page = moves(R"({"pageSize": 5, "pageToken": ")" + token + "\"}");
    for (const v1::PastMove& past : page.moves()) turns.push_back(past.turn());
    token = page.next_page_token();
  }
  EXPECT_THAT(turns, testing::ElementsAre(12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1));

  const auto newest = runs(R"({"pageSize": 2})");
  const auto rest = runs(R"({"pageSize": 1, "pageToken": ")" + newest.next_page_token() + "\"}");
  EXPECT_EQ(rest.next_page_token(), "");
  EXPECT_SAME(rest.runs(0), runs().runs(2));
  const auto middle = moves(R"({"runId": ")" + newest.runs(1).id() + "\"}");
  ASSERT_EQ(middle.moves_size(), 3);
  EXPECT_EQ(middle.moves(0).turn(), 7);
  EXPECT_EQ(middle.moves(1).outcome().points() + middle.moves(2).outcome().points(),
            newest.runs(1).score());

  const auto before = std::pair(moves(), runs());
  restart();
  EXPECT_SAME(moves(), before.first);
  EXPECT_SAME(runs(), before.second);
}

TEST_P(Play, PagesHaveLimits) {
  play(miss(game), 201);
  EXPECT_EQ(moves().moves_size(), 50);
  EXPECT_EQ(moves(R"({"pageSize": 9999})").moves_size(), 200);
  EXPECT_EQ(refusal(client.list_moves(request<v1::ListMovesRequest>(R"({"pageSize": -1})"))),
            invalid("pageSize"));
  for (const std::string& token : {std::string("nonsense"), moves().next_page_token()}) {
    EXPECT_EQ(refusal(client.list_runs(
                  request<v1::ListRunsRequest>(R"({"pageToken": ")" + token + "\"}"))),
              invalid("pageToken"));
  }
}

}  // namespace
}  // namespace stonecutter::test
