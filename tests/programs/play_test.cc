// A game from a program, on a server.
#include <nlohmann/json.hpp>

#include "programs/studio.h"
#include "support/metric.h"
#include "support/postgres.h"
#include "support/threads.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* kFailed = "CODE_FAILED_PRECONDITION GAME_FAILED";
constexpr const char* kLimited = "CODE_RESOURCE_EXHAUSTED RATE_LIMITED";

class ProgramPlay : public OverBothProtocols, protected Studio {
 protected:
  ProgramPlay() : Studio(GetParam()) { ok(import_sums(12, 1)); }
};
RUN_OVER_BOTH_PROTOCOLS(ProgramPlay);

TEST_P(ProgramPlay, JudgesMovesAndAFailureCostsNoTry) {
  EXPECT_EQ(ok(as("amy").list_games()).games(2).game_name(), "sums");
  win();
  const v1::Progress before = progress();
  const auto refused = submit("ten");
  EXPECT_EQ(refusal(refused), invalid("move.custom.text"));
  EXPECT_THAT(refused.error().message, HasSubstr("must be numbers from 1 to 9"));
  const auto failed = submit("crash");
  EXPECT_EQ(refusal(failed), kFailed);
  EXPECT_THAT(failed.error().message, testing::Not(HasSubstr("TypeError")));
  EXPECT_SAME(progress(), before);

  EXPECT_SAME(ok(submit("4 4 4")).outcome(), parse<v1::Outcome>(R"({"won": true, "points": 50,
      "played": {"custom": {"text": "4 4 4"}},
      "custom": {"percent": 50, "detail": "0 left", "rulesVersion": 1}})"));
  EXPECT_GE(metric(R"(stonecutter_game_program_failures_total{game="sums",cause="crash"})"), 1);
}

class ProgramGame : public testing::Test, protected Studio {
 protected:
  // The process that judges the player's tries.
  int judge_of(const std::string& name) { return pid_in(ok(submit("self", name)).outcome()); }
  static int pid_in(const v1::Outcome& outcome) {
    return nlohmann::json::parse(outcome.custom().detail())["pid"];
  }
};

TEST_F(ProgramGame, PracticeAndAPlayerWhoMadeItFailAreJudgedApartAndThenRefused) {
  ok(import_sums(12, 1));
  server.stock(v1::GAME_BIRDS, 1);
  const v1::Level level = progress().level();
  const int apart = pid_in(ok(server.visitor(protocol).check_move(level, custom_move("self"))));
  EXPECT_EQ(refusal(submit("crash")), kFailed);
  EXPECT_EQ(judge_of("amy"), apart);
  const int shared = judge_of("zed");
  EXPECT_NE(shared, apart);

  // Sent at once, they are still counted one by one.
  std::vector<Client> tabs;
  while (tabs.size() < 8) tabs.push_back(as("amy"));
  const int turn = progress().turn();
  EXPECT_THAT(
      all_at_once(8,
                  [&](int i) {
                    return refusal(tabs[static_cast<std::size_t>(i)].submit_move(
                        "sums", turn, custom_move("crash")));
                  }),
      testing::AllOf(testing::Contains(kFailed).Times(4), testing::Contains(kLimited).Times(4)));
  EXPECT_EQ(judge_of("zed"), shared);
  EXPECT_EQ(refusal(submit("9 3")), kLimited);
  ok(as("amy").submit_move("birds", 1, miss(v1::GAME_BIRDS)));

  server.clock().advance(1min);
  win();
  server.clock().advance(5min);
  EXPECT_EQ(judge_of("amy"), shared);
}

TEST_F(ProgramGame, OneThatCannotGenerateDrawsItsDailiesAndRacesFromTheReserve) {
  deploy("can: []");
  v1::ImportLevelsRequest wrong = parse<v1::ImportLevelsRequest>(R"({"levels": [{"difficulty": 5,
      "custom": {"gameName": "sums", "text": "5"}, "solution": {"custom": {"text": "4"}}}]})");
  EXPECT_THAT(server.admin<v1::ImportLevelsResponse>("ImportLevels", wrong).error().message,
              HasSubstr("the solution given does not win"));
  *wrong.mutable_levels(0)->mutable_solution() = custom_move("crash");
  EXPECT_EQ(refusal(server.admin<v1::ImportLevelsResponse>("ImportLevels", wrong)),
            std::string(kFailed) + " levels[0]");

  ok(import_sums(10, 17, true));
  mode = v1::MODE_DAILY;
  const v1::Level first = progress().level();
  EXPECT_SAME(progress("zed").level(), first);
  EXPECT_EQ(refusal(as("zed").get_level(first.id())), "CODE_NOT_FOUND NOT_FOUND id");
  for (int i = 0; i < 10; ++i) win();
  EXPECT_EQ(stock().reserved(), 7);

  const auto race = [&](const char* host, const char* guest) {
    return as(guest).join_race(ok(as(host).create_race("sums", 2)).code());
  };
  EXPECT_FALSE(ok(race("amy", "zed")).from_catalogue());
  EXPECT_THAT(race("bob", "eve").error().message, HasSubstr("catalogue import --reserve"));
  server.clock().advance(24h);
  const auto tomorrow = as("amy").get_current_level("sums", mode);
  EXPECT_EQ(refusal(tomorrow), "CODE_UNAVAILABLE CATALOGUE_EMPTY");
  EXPECT_THAT(tomorrow.error().message, HasSubstr("its reserve has 2 of the 10 levels needed"));
  ok(import_sums(30, 8, true));
  EXPECT_NE(progress().level().id(), first.id());
  EXPECT_EQ(ok(as("zed").get_level(first.id())).id(), first.id());
}

TEST_F(ProgramGame, OneWithFewLevelsOfOneDifficultyIsStockedAndHasADaily) {
  server.stock(v1::GAME_BIRDS, 1);
  server.stock(v1::GAME_SHAPES, 1);
  server.options().service.generator = true;
  server.options().service.stock = {0, 0, 0};
  deploy("difficulty: 820, levels: 60");
  EXPECT_EQ(progress().level().difficulty(), 820);
  mode = v1::MODE_DAILY;
  std::set<std::string> levels;
  for (; progress().phase() == v1::PHASE_PLAYING; win()) levels.insert(progress().level().id());
  EXPECT_EQ(levels.size(), 10);
}

TEST_F(ProgramGame, AGenerateThatHangsHoldsUpNoMoveNoOtherGameAndNoStop) {
  ok(import_sums(12, 1));
  server.options().programs.settings.other_seconds = 3'600;
  deploy("flaw: 'generate hangs'");
  Client waiting = as("zed");
  std::optional<Result<v1::Progress>> daily;
  waiting.async().get_current_level("sums", v1::MODE_DAILY).then([&](const auto& reply) {
    daily = reply;
  });
  wait_until([&] { return std::filesystem::exists(folder / "hanging"); });
  win();
  ok(as("amy").get_current_level("birds", v1::MODE_DAILY));
  server.restart();
  wait_until([&] { return waiting.poll() > 0; });
  EXPECT_EQ(refusal(*daily), "CODE_UNAVAILABLE GAME_UNAVAILABLE");
}

TEST_F(ProgramGame, ReplicasOnPostgresShareItsPlayItsDailyAndItsSample) {
  const Postgres database;
  server.options().database = database.url();
  deploy("can: []");
  ok(import_sums(12, 1));
  ok(import_sums(20, 10, true));
  TestServer other([&](cli::ServerOptions& options) {
    options.database = database.url();
    options.programs = server.options().programs;
  });
  win();
  ok(submit("1"));
  EXPECT_SAME(ok(other.player(protocol, "amy").get_current_level("sums")), progress());
  mode = v1::MODE_DAILY;
  const v1::Level level = ok(other.player(protocol, "zed").get_current_level("sums", mode)).level();
  EXPECT_SAME(progress().level(), level);

  other.options().programs.files = {sums_program(folder, "milliseconds: 1", "changed")};
  EXPECT_THAT([&] { other.restart(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("raise its version")));
  ok(as("amy").delete_player());
  EXPECT_EQ(database.query("SELECT count(*) FROM judged_cases WHERE player != 0"), "0");
}

}  // namespace
}  // namespace stonecutter::test
