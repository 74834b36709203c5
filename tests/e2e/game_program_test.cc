// The commands with a studio's game.
#include <csignal>
#include <regex>

#include "support/messages.h"
#include "support/process.h"
#include "support/programs.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

Exit with_gridlock(Words arguments, const std::string& input = {}) {
  arguments.insert(arguments.begin() + (arguments[0] == "level" ? 2 : 1),
                   {"--game-program", built("gridlock")});
  return stonecutter(arguments, input, {path_variable()});
}

std::string gridlock_level(const std::string& text) {
  return R"({"custom": {"gameName": "gridlock", "text": ")" + text + "\"}}\n";
}

// A zombie has ended, though nobody may ever collect it.
bool is_running(const std::string& pid) {
  const std::string stat = contents_of("/proc/" + pid + "/stat");
  return !stat.empty() && stat.at(stat.rfind(')') + 2) != 'Z';
}

// The manual's code blocks of one language, in their order.
Words blocks_of(const std::string& page, const std::string& language) {
  Words blocks;
  const std::string opening = "```" + language + "\n";
  for (std::size_t at = 0; (at = page.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

TEST(Gridlock, IsTidiedSolvedRatedAndDrawn) {
  // Q must go down, and for that Z must first go left.
  const std::string level = gridlock_level("...... ....Q. AA..Q. ....Q. ...... ...ZZ.");
  const auto rated = parse<v1::Level>(with_gridlock({"level", "rate", "-"}, level).out);
  EXPECT_EQ(rated.custom().text(), "ooooooooooBoAAooBoooooBooooooooooCCo 3");
  EXPECT_EQ(rated.solution().custom().text(), "C-1 B+2 A+4");
  EXPECT_THAT(with_gridlock({"level", "draw", "-"}, level).out,
              testing::AllOf(HasSubstr("<image "), HasSubstr("C-1 B+2 A+4")));

  const Exit unfit = with_gridlock(
      {"level", "solve", "-"},
      gridlock_level("...... ...... AA..x. ...... ...... ......") + gridlock_level("AA"));
  EXPECT_THAT(lines_of(unfit.err),
              testing::ElementsAre(HasSubstr("level 1: custom.text: A cannot be freed"),
                                   HasSubstr("level 2: custom.text: must be 36 cells")));
  EXPECT_THAT(stonecutter({"level", "solve", "-"}, level).err, HasSubstr("--game-program"));
}

TEST(Gridlock, IsGeneratedImportedAndPlayedByBots) {
  const TempFolder folder;
  const Words generate{"level", "generate", "--count", "3", "--max-difficulty", "149"};
  const std::string levels = with_gridlock(generate).out;
  EXPECT_EQ(with_gridlock(generate).out, levels);

  const Serving server(folder / "data",
                       {"--game-program", built("gridlock"), "--generator", "off", "--rate-limit",
                        "off", "--game-judge-timeout-ms", "10000"},
                       {path_variable()});
  EXPECT_THAT(stonecutter({"catalogue", "import", "-", "--server", server.http,
                           "--admin-token-file", folder / "data/admin.token"},
                          levels)
                  .err,
              HasSubstr("3 added"));
  const Exit bots =
      with_gridlock({"bot", "--server", server.grpc, "--players", "2", "--levels", "6"});
  EXPECT_THAT(
      lines_of(bots.out),
      testing::AllOf(testing::SizeIs(2), testing::Each(HasSubstr(R"("gameName":"gridlock")"))))
      << bots.err;
}

TEST(GameProgram, ThatCannotStartStopsTheServerBeforeItTouchesTheData) {
  const TempFolder folder;
  const Exit exit = stonecutter({"serve", "--data-dir", folder / "data", "--game-program",
                                 write_program(folder, "broken", "#!/bin/sh\necho no luck >&2\n")});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(lines_of(exit.err),
              testing::ElementsAre(HasSubstr(
                  "broken did not start: it exited with status 0, after writing: no luck")));
  EXPECT_FALSE(std::filesystem::exists(folder / "data"));
}

TEST(GameProgram, AndWhatItStartedEndWithAServerThatIsKilled) {
  const TempFolder folder;
  sums_program(folder);
  // The sleepers would never notice that their input has ended.
  const std::string wrapper = write_program(
      folder, "wrapper",
      "#!/bin/sh\nsleep 200 >&- &\necho $! >> pids\necho $$ >> pids\n./sums\nsleep 200\n");
  Serving server(folder / "data", {"--game-program", wrapper, "--generator", "off"},
                 {path_variable()});
  wait_until([&] { return lines_of(contents_of(folder / "pids")).size() == 6; });
  const Words pids = lines_of(contents_of(folder / "pids"));
  EXPECT_TRUE(std::ranges::all_of(pids, is_running));
  server.process.signal(SIGKILL);
  wait_until([&] { return std::ranges::none_of(pids, is_running); });
}

TEST(YourGame, TheGuideLeadsFromAnEmptyFileToAVerifiedBoard) {
  const TempFolder folder;
  const std::string page = contents_of("docs/your-game.md");
  const std::string program = write_program(folder, "pancakes.py", blocks_of(page, "python").at(0));
  const Words steps = blocks_of(page, "sh");
  ASSERT_THAT(steps.at(1), HasSubstr("stonecutter serve --game-program ./pancakes.py"));
  const Serving server(
      folder / "data",
      {"--game-program", program, "--band-stock", "0", "--easy-stock", "0", "--race-stock", "0"},
      {path_variable()});

  const std::string script = "cd \"$1\"; PATH=$2:$PATH\n" + steps.at(0) + steps.at(2) + steps.at(3);
  const Exit exit =
      Process({"bash", "-euo", "pipefail", "-c",
               std::regex_replace(script, std::regex("http://127.0.0.1:8080"), server.http),
               "guide", folder / ".", built(".")},
              {}, {path_variable()})
          .wait();
  EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
  EXPECT_THAT(exit.out,
              testing::AllOf(HasSubstr("is fit to serve"), HasSubstr(R"("won": true)"),
                             HasSubstr("verified: pancakes.all-time"), HasSubstr("4 entries")));

  const Exit without =
      Process({built("stonecutter-verify"), folder / "board.jsonl", "--keys", folder / "keys.json"})
          .wait();
  EXPECT_EQ(without.status, 2);
  EXPECT_THAT(without.out, HasSubstr("does not have the game pancakes"));
}

}  // namespace
}  // namespace stonecutter::test
