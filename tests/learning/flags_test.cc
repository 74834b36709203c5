#include "evidence/encoding.h"
#include "games/birds/room.h"
#include "games/birds/rules/shot.h"
#include "learning/learning_server.h"
#include "learning/state.h"
#include "levels/generate.h"
#include "races/racing.h"
#include "support/metric.h"

namespace stonecutter::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<v1::FlaggedRun> flagged_on(const TestServer& server,
                                       const Postgres* postgres = nullptr) {
  wait_for_learner([&](const std::string& sql) { return query_store(server, postgres, sql); });
  const auto page = ok(
      server.admin<v1::ListFlaggedRunsResponse>("ListFlaggedRuns", v1::ListFlaggedRunsRequest()));
  return {page.runs().begin(), page.runs().end()};
}

// A simulated expert would win each of its levels at once about half the time.
class ResultFlags : public LearningServer {
 protected:
  ResultFlags() { game.tools.best_skill = learning::log_odds_of(100); }

  std::vector<v1::FlaggedRun> flagged() { return flagged_on(server, postgres.get()); }

  v1::ListBoardResultsResponse results(const std::string& board) {
    return ok(call<v1::ListBoardResultsResponse, v1::ListBoardResultsRequest>(
        "AdminService/ListBoardResults", {{"board", board}}));
  }

  static double flags_counted() {
    const std::string series = R"(stonecutter_flagged_runs_total{game="sums",cause="results"})";
    // It is there before any flag, so that an alert sees the first.
    EXPECT_THAT(telemetry::metrics_text(), HasSubstr(series));
    return metric(series);
  }
};
RUN_ON_BOTH_STORES(ResultFlags);

TEST_P(ResultFlags, FollowASolverOverDaysAndHoldOnlyWhatIsCurrent) {
  ok(create(R"("fresh": {"count": 8, "minDifficulty": 100, "maxDifficulty": 110},
               "repeat": "REPEAT_DAILY", "holdFlagged": true)"));
  const double counted = flags_counted();
  for (int day = 0; day < 2; ++day) {
    EXPECT_THAT(flagged(), IsEmpty());
    server.clock().advance(day * 24h);
    for (int level = 0; level < 8; ++level) {
      solve("bot");
      for (int miss = 0; miss < level % 4; ++miss) make(wrong(), "amy");
      solve("amy");
    }
  }
  const auto flags = flagged();
  ASSERT_EQ(flags.size(), 2);
  EXPECT_EQ(flags_counted(), counted + 2);
  EXPECT_EQ(flags[0].player_id(), id_of("bot"));
  EXPECT_THAT(flags[0].evidence(), HasSubstr("first-try wins"));
  EXPECT_THAT(scores(), testing::MatchesRegex("amy:[0-9]+"));
  const v1::ListBoardResultsResponse first = results("sums.playlist.cup.2027-01-15");
  EXPECT_THAT(first.results(), ElementsAre(testing::Property(&v1::BoardResult::flagged, true),
                                           testing::Property(&v1::BoardResult::flagged, false)));
}

TEST_P(ResultFlags, ResultsAreSettledOnlyOnceTheLastMoveHasBeenJudged) {
  const Words ids = import_levels(16);
  ok(create(fixed(ids) + R"(, "endTime": "2027-01-16T00:00:00Z")"));
  stall_learner();
  for (int level = 0; level < 16; ++level) solve("bot");
  server.clock().advance(24h);
  const v1::ListBoardResultsResponse early = results("sums.playlist.cup");
  EXPECT_EQ(std::tuple(early.board().final(), early.settled(), early.results(0).flagged()),
            std::tuple(true, false, false));
  free_learner();
  v1::ListBoardResultsResponse late;
  wait_until([&] { return (late = results("sums.playlist.cup")).settled(); });
  EXPECT_TRUE(late.results(0).flagged());

  // Later moves elsewhere do not unsettle it.
  stall_learner();
  playlist = "next";
  ok(create(R"("name": "next", )" + fixed(ids)));
  solve("amy");
  EXPECT_TRUE(results("sums.playlist.cup").settled());
}

TEST_P(ResultFlags, AModeratorsWordClearsThePlayer) {
  const Words ids = import_levels(30);
  ok(create(R"("window": {})"));
  for (int level = 0; level < 16; ++level) solve("bot");
  const std::string run = flagged().at(0).run().id();
  for (const auto& [id, level] : stats()) EXPECT_EQ(level.learned_difficulty(), 100);
  moderate("RestoreRun", run);
  catch_up();
  make(resign(), "bot");
  make(restart(), "bot");
  for (int level = 0; level < 5; ++level) solve("bot");
  EXPECT_EQ(flagged().size(), 1);
}

TEST_P(ResultFlags, AnUnrankedPlaylistAndLevelsMetBeforeAreNoEvidence) {
  const Words ids = import_levels(20);
  for (const std::string name : {"practice", "cup"}) {
    playlist = name;
    ok(create(fixed(ids) + (name == "cup" ? "" : R"(, "name": "practice", "unranked": true)")));
    for (int level = 0; level < 20; ++level) solve("bot");
  }
  EXPECT_THAT(flagged(), IsEmpty());
}

TEST_P(ResultFlags, AStudiosGameIsJudgedByResultsOnlyIfAskedAndByItsOwnPlayers) {
  game.tools.best_skill.reset();
  import_levels(1, {}, 1'000);
  ok(create(R"("window": {"high": {"start": 1000}})"));
  // As if many runs had scored 256.
  learning::Histogram scores;
  scores.add(64, 100'000);
  std::string counts;
  for (const std::int64_t count : scores.counts) counts += evidence::to_bytes({count});
  const std::string hex = evidence::to_hex(counts);
  query(fmt::format("INSERT INTO learned_scores (game, mode, counts) VALUES (3, 100, {})",
                    postgres ? "'\\x" + hex + "'" : "x'" + hex + "'"));
  for (int level = 0; level < 3; ++level) solve("before");
  EXPECT_THAT(flagged(), IsEmpty());

  server.options().service.detect_solvers_in = {"sums"};
  restart_server();
  for (int level = 0; level < 3; ++level) solve("after");
  EXPECT_THAT(flagged(), ElementsAre(testing::Property(&v1::FlaggedRun::evidence,
                                                       HasSubstr("the most that honest runs"))));
  server.options().service.detect_solvers_in = {"sum"};
  EXPECT_THAT([&] { restart_server(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("not served: sum")));
}

class BirdsFlags : public Racing {
 protected:
  void import_generated(std::size_t count, rules::Window difficulty, bool into_reserve) {
    v1::ImportLevelsRequest request;
    request.set_reserve(into_reserve);
    const wire::GameCodec& codec = birds::Room::codec();
    const auto generated = levels::generate({&birds::Room::tools(), count, difficulty, 3}).value();
    for (const levels::ProvedLevel& made : generated)
      *request.add_levels() = codec.to_message(made.puzzle);
    ok(server.admin<v1::ImportLevelsResponse>("ImportLevels", request));
  }

  // The solution, turned until only aim assist saves it, if there is such a shot.
  [[nodiscard]] v1::Move nudged(const v1::Level& level) const {
    const wire::GameCodec& codec = birds::Room::codec();
    const rules::Puzzle puzzle = codec.puzzle_from(level).value();
    birds::Shot shot = codec.try_from(server.win(level)).value().as<birds::Shot>();
    while (rules::judge(puzzle, shot, false).won) shot.velocity.y -= 5;
    return rules::judge(puzzle, shot, true).won ? codec.to_message(rules::Try(shot))
                                                : server.win(level);
  }
};
INSTANTIATE_TEST_SUITE_P(Over, BirdsFlags, testing::Values(Protocol::kHttp),
                         testing::PrintToStringParamName());

TEST_P(BirdsFlags, ASolverThatWaitsAndLeansOnAimAssistIsFlaggedWithinThirtyLevels) {
  mode = v1::MODE_ENDLESS;
  import_generated(40, {0, 700}, false);
  int assisted = 0;
  for (int level = 0; level < 30; ++level) {
    server.clock().advance(1min);
    const v1::Move move = nudged(progress("bot").level());
    const v1::Outcome outcome = play("bot", move).outcome();
    ASSERT_TRUE(outcome.won());
    assisted += outcome.played().DebugString() != move.DebugString() ? 1 : 0;
  }
  EXPECT_GT(assisted, 20);
  EXPECT_THAT(flagged_on(server), ElementsAre(testing::Property(&v1::FlaggedRun::evidence,
                                                                HasSubstr("first-try wins"))));
}

TEST_P(BirdsFlags, ASolverThatOnlyRacesIsFlaggedOnTheRatingBoard) {
  import_generated(20, {100, 300}, true);
  for (int race = 0; race < 4; ++race) {
    match({"bot", "amy"});
    pass_countdown();
    win("bot", 5);
    server.clock().advance(6min);
  }
  for (const v1::FlaggedRun& flag : flagged_on(server)) EXPECT_EQ(flag.player_id(), id_of("bot"));
  progress("bot");
  const auto page = ok(server.admin<v1::ListBoardResultsResponse>(
      "ListBoardResults", parse<v1::ListBoardResultsRequest>(R"({"board": "birds.rating"})")));
  EXPECT_THAT(page.results(), ElementsAre(testing::Property(&v1::BoardResult::flagged, true),
                                          testing::Property(&v1::BoardResult::flagged, false)));
}

}  // namespace
}  // namespace stonecutter::test
