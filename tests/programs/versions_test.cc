// What happens when a game's program changes.
#include "games/program/program_game.h"
#include "programs/studio.h"
#include "support/database.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using Conclusion = evidence::ExportReport::Conclusion;

class ProgramVersions : public testing::Test, protected Studio {
 protected:
  void expect_refused(const std::string& options, const std::string& naming) {
    EXPECT_THAT([&] { deploy(options); }, testing::ThrowsMessage<std::runtime_error>(testing::AllOf(
                                              HasSubstr("the rules of sums have changed"),
                                              HasSubstr(naming), testing::Not(HasSubstr("\n")))));
  }

  [[nodiscard]] std::unique_ptr<program::ProgramGame> program_of(const std::string& options) const {
    return program::ProgramGame::start(sums_program(folder, options, "for " + options), {});
  }

  [[nodiscard]] v1::VerifyBoardResponse verified_by_the_server() const {
    return ok(server.admin<v1::VerifyBoardResponse>(
        "VerifyBoard",
        parse<v1::VerifyBoardRequest>(R"({"board": "sums.all-time", "voidFailures": true})")));
  }
};

TEST_F(ProgramVersions, AChangedVerdictOfAnyKindStopsTheStartButNewWordingDoesNot) {
  ok(import_sums(3, 1));
  ok(submit("9"));
  ok(submit("1 2"));
  ASSERT_FALSE(submit("self!"));
  expect_refused("largest: 3", R"({"text":"9"} was a miss of 700 ms, and is now a win of 100%)");
  expect_refused("smallest: 2",
                 R"({"text":"1 2"} was a win of 50% and 700 ms, and is now refused)");
  expect_refused("milliseconds: 701", "701 ms");
  expect_refused("lenient: true", R"({"text":"self!"} was refused, and is now a miss)");
  deploy("word: 'to go'");
  EXPECT_EQ(ok(submit("1")).outcome().custom().detail(), "2 to go");
}

TEST_F(ProgramVersions, SoDoesOneThatBreaksTheStockBeforeAnyoneHasPlayed) {
  ok(import_sums(12, 1));
  expect_refused("largest: 8", "earned all the points, and is now a miss");
  expect_refused("flaw: 'validate'", "validate no longer");
}

TEST_F(ProgramVersions, AVerdictThatIsOnlySlowIsNoChange) {
  ok(import_sums(12, 1));
  server.options().programs.settings.judge_milliseconds = 1;
  deploy("flaw: 'slow'");
  EXPECT_EQ(count_rows(server, "judged_cases"), 1);
}

TEST_F(ProgramVersions, TheSampleIsBoundedAndAPlayersCasesAreErasedWithThem) {
  ok(import_sums(12, 1));
  Client amy = as("amy");
  ok(amy.get_current_level("sums"));
  for (int i = 0; i < 50; ++i)
    ASSERT_FALSE(amy.submit_move("sums", 1, custom_move("x" + std::to_string(i))));
  for (int turn = 1; turn <= 3; ++turn) ok(amy.submit_move("sums", turn, custom_move("1")));
  EXPECT_EQ(count_rows(server, "judged_cases"), 32 + 1);
  ok(amy.delete_player());
  EXPECT_EQ(count_rows(server, "judged_cases"), 0);
}

TEST_F(ProgramVersions, ARaisedVersionRetiresWhatItCannotWinAndBoardsGoOn) {
  const std::string second = "version: 2, smallest: 2";
  ok(import_sums(12, 1));
  win("old");
  win();
  ok(import_sums(10, 1));  // Its solution is "9 1".
  ok(import_sums(19, 2, true));
  const std::string receipt =
      ok(as("old").list_runs(parse<v1::ListRunsRequest>(R"({"gameName": "sums"})")))
          .runs(0)
          .receipt();
  const std::string before = exported();

  deploy(second);
  EXPECT_EQ(std::tuple(stock().levels(), stock().retired(), stock().reserved()),
            std::tuple(1, 1, 1));
  EXPECT_EQ(count_rows(server, "audit WHERE action = 'RetireLevel'"), 2);
  EXPECT_EQ(progress().level().rules_version(), 2);
  win();
  win("new");
  EXPECT_EQ(progress().levels_beaten(), 2);
  EXPECT_EQ(ok(as("old").list_runs(parse<v1::ListRunsRequest>(R"({"gameName": "sums"})")))
                .runs(0)
                .receipt(),
            receipt);

  const v1::VerifyBoardResponse own = verified_by_the_server();
  EXPECT_EQ(std::tuple(own.entry_count(), own.failure_count(), own.unchecked_count()),
            std::tuple(3, 0, 2));
  EXPECT_THAT(own.unchecked_reason(), HasSubstr("version 1 of sums"));

  const auto one = program_of("");
  const auto two = program_of(second);
  const std::string keys = keys_at(server.url(Protocol::kHttp));
  const std::string after = exported();
  EXPECT_EQ(verify_export(before, keys, receipt, {&one->export_reader()}).problem, "");
  const auto both =
      verify_export(after, keys, receipt, {&two->export_reader(), &one->export_reader()});
  EXPECT_EQ(std::tuple(both.problem, both.entries, both.moves), std::tuple("", 3, 4));
  for (const auto& [given, lacking] :
       {std::pair(&one, "version 2 of sums"), {&two, "version 1 of sums"}}) {
    const auto report = verify_export(after, keys, {}, {&(*given)->export_reader()});
    EXPECT_EQ(report.conclusion, Conclusion::kUnreadable);
    EXPECT_THAT(report.problem, HasSubstr(lacking));
  }
  const auto picky = program_of("version: 2, refuses: '12'");
  EXPECT_THAT(verify_export(after, keys, {}, {&picky->export_reader()}).problem,
              HasSubstr("made by version 1 of sums"));
  const auto other_rules = program_of("largest: 8");
  EXPECT_EQ(verify_export(before, keys, {}, {&other_rules->export_reader()}).conclusion,
            Conclusion::kFails);

  // Going back is a deployment like any other, and the first version is still held to its verdicts.
  expect_refused("milliseconds: 1", "still version 1");
  deploy("");
  win();
}

TEST_F(ProgramVersions, ADayThatHasNotBegunIsGivenLevelsThatTheNewVersionCanWin) {
  mode = v1::MODE_DAILY;
  const std::string today = progress().level().id();
  wait_until([&] { return count_rows(server, "levels") == 20; });
  deploy("version: 2, largest: 1, can: []");
  EXPECT_EQ(progress("zed").level().id(), today);
  EXPECT_EQ(count_rows(server, "levels WHERE purpose = 2"), 10);
  EXPECT_GT(count_rows(server, "levels WHERE purpose = 3 AND retired = 1"), 0);
}

}  // namespace
}  // namespace stonecutter::test
