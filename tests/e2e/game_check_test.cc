#include <gmock/gmock.h>

#include "support/process.h"
#include "support/programs.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

Exit check_game(Words arguments) {
  arguments.insert(arguments.begin(), {"game", "check"});
  return stonecutter(arguments, {}, {path_variable()});
}

TEST(GameCheck, NamesEachKindOfFlaw) {
  const TempFolder folder;
  for (const auto& [flaw, heading, finding] :
       {std::tuple("order", "verdicts never vary", "in another order it is"),
        {"restart", "verdicts never vary", "after a restart it is"},
        {"validate", "validate gives each level one form", "not idempotent"},
        {"solution", "solutions earn all the points", "its solution loses"},
        {"odd text", "judge survives odd text", "TypeError: a bug in the game"},
        {"flush", "it starts and answers", "not flushed"},
        {"slow", "judge is quick", "did not answer judge"}}) {
    const bool slow = flaw == std::string("slow");
    const Exit exit =
        check_game({sums_program(folder, std::string("levels: 50, flaw: '") + flaw + "'"),
                    "--game-judge-timeout-ms", slow ? "100" : "10000"});
    EXPECT_EQ(exit.status, 1) << flaw;
    EXPECT_THAT(exit.out,
                testing::AllOf(HasSubstr(std::string("FAIL  ") + heading), HasSubstr(finding)));
  }
}

TEST(GameCheck, TakesLevelsFromFilesIfTheGameMakesNone) {
  const TempFolder folder;
  const std::string program = sums_program(folder, "can: []");
  EXPECT_THAT(check_game({program}).err, HasSubstr("give a file"));
  const std::string level = R"({"custom": {"gameName": "sums", "text": "12"}, "solution": )";
  const Exit fit =
      check_game({program, folder.write("good.json", level + R"({"custom": {"text": "9 3"}}})"),
                  "--game-judge-timeout-ms", "10000"});
  EXPECT_EQ(fit.status, 0) << fit.out << fit.err;
  EXPECT_THAT(fit.out, HasSubstr("sums, version 1, is fit to serve"));
  EXPECT_THAT(
      check_game({program, folder.write("half.json", level + R"({"custom": {"text": "444"}}})")})
          .out,
      HasSubstr("half.json:1: level 1: its solution earns only 50%"));
}

}  // namespace
}  // namespace stonecutter::test
