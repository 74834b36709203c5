#include <future>

#include "playlists.h"
#include "support/process.h"
#include "support/programs.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::SizeIs;

class BotPlaylists : public testing::Test {
 protected:
  BotPlaylists() { server.stock(v1::GAME_BIRDS, 3); }

  Exit bots(const std::string& playlist, Words flags = {}) {
    flags.insert(flags.begin(), {"bot", "--server", server.url(Protocol::kHttp), "--game", "birds",
                                 "--playlist", playlist});
    return stonecutter(flags);
  }

  // Starts a bot that would play for hours, and waits for its first moves.
  std::future<Exit> start_a_tireless_bot(const std::string& playlist) {
    auto bot = std::async(std::launch::async,
                          [=, this] { return bots(playlist, {"--levels", "1000000"}); });
    ok(as_bot.sign_in("stonecutter-bot-1-1"));
    wait_until([&] { return progress_in(playlist).turn() > 2; });
    return bot;
  }

  v1::Progress progress_in(const std::string& playlist) {
    return ok(as_bot.get_current_level(v1::GAME_BIRDS, playlist));
  }

  TestServer server;
  Client as_bot = server.visitor(Protocol::kHttp);
};

TEST_F(BotPlaylists, BotsRestartUntilTheyHaveWonEnoughAndReachTheBoard) {
  const v1::Playlist cup = create_list(server, "cup", 3);
  const Exit exit = bots("cup", {"--mode", "playlist", "--players", "3", "--levels", "7"});
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err, "");
  EXPECT_THAT(
      lines_of(exit.out),
      AllOf(SizeIs(3), Each(AllOf(HasSubstr(R"("wins":7,)"), HasSubstr(R"("playlist":"cup")")))));
  v1::ListEntriesRequest request;
  request.set_board(cup.board());
  EXPECT_EQ(ok(as_bot.list_entries(request)).entries_size(), 3);
}

TEST_F(BotPlaylists, ABotWithNoRunLeftStopsAndSaysSo) {
  create_list(server, "cup", 2, R"("runs": 2, "format": {"tries": 0})");
  const Exit exit = bots("cup", {"--skill", "expert"});
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, HasSubstr(R"("wins":4,)"));
  EXPECT_THAT(exit.err,
              HasSubstr("1 of 1 bots stopped short of --levels: the playlist cup has no run left"));
}

TEST_F(BotPlaylists, ABotPlaysOnIntoTheNextPeriodAndStopsAtTheEnd) {
  create_list(server, "cup", 3, R"("repeat": "REPEAT_DAILY", "endTime": "2027-01-17T08:00:00Z")");
  auto bot = start_a_tireless_bot("cup");
  server.clock().advance(24h);
  ok(as_bot.sign_in("stonecutter-bot-1-1"));
  const int turn = progress_in("cup").turn();
  wait_until([&] { return progress_in("cup").turn() > turn + 2; });
  server.clock().advance(24h);
  const Exit exit = bot.get();
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.err, HasSubstr("stopped short of --levels: the playlist cup has ended"));
}

TEST_F(BotPlaylists, SaysWhyOneCannotBePlayed) {
  create_list(server, "later", 2, kStartsInAnHour);
  create_list(server, "brief", 2, kEndsInAnHour);
  const auto expect_failure = [&](const std::string& playlist, const std::string& words) {
    const Exit exit = bots(playlist);
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err, HasSubstr(words));
  };
  expect_failure("cap", "birds has no playlist named cap");
  expect_failure("later", "has not started; it starts at 2027-01-15T09:00:00Z");
  ASSERT_EQ(bots("brief", {"--levels", "1"}).status, 0);
  server.clock().advance(1h);
  expect_failure("brief", "the playlist brief has ended");
  EXPECT_THAT(bots("brief", {"--levels", "0"}).out, HasSubstr(R"("playlist":"brief")"));
}

TEST_F(BotPlaylists, TheModeMustAgree) {
  for (const char* mode : {"endless", "daily", "race"})
    EXPECT_EQ(bots("cup", {"--mode", mode}).status, 2);
  EXPECT_EQ(stonecutter({"bot", "--game", "birds", "--mode", "playlist"}).status, 2);
}

// The server's program plays sums. The bot's may have other rules, so that it never wins.
class BotStudioPlaylists : public testing::Test {
 protected:
  // `members` are the playlist's, as JSON.
  Exit bot_in(const std::string& members, const std::string& program) {
    const std::string file =
        folder.write("playlist.json", R"({"name": "drill", "gameName": "sums", )" + members + "}");
    const Exit created = stonecutter({"playlist", "create", file, "--server", server.http,
                                      "--admin-token-file", folder / "data/admin.token"});
    EXPECT_EQ(created.status, 0) << created.err;
    return stonecutter({"bot", "--server", server.http, "--game-program", program, "--playlist",
                        "drill", "--levels", "5"},
                       {}, {path_variable()});
  }

  // It takes every try for a win, and its solver's is "1", which the server takes for a miss.
  std::string hopeless_program() {
    return write_program(folder, "hopeless", R"(#!/usr/bin/env node
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const results = {
    describe: { name: "sums", version: 1, can: ["solve"] },
    validate: { level: params?.level },
    solve: { solution: "1", difficulty: 1 },
    judge: { won: true },
  };
  console.log(JSON.stringify({ id, result: results[method] }));
});
)");
  }

  TempFolder folder;
  std::string sums = sums_program(folder);
  Serving server{folder / "data",
                 {"--game-program", sums, "--generator", "off", "--rate-limit", "off",
                  "--game-judge-timeout-ms", "10000"},
                 {path_variable()}};
};

constexpr const char* kFresh = R"("fresh": {"count": 2}, "unranked": true, )";

TEST_F(BotStudioPlaylists, ABotPlaysByTheSolver) {
  const Exit exit = bot_in(kFresh + std::string(R"("runs": 0)"), sums);
  EXPECT_THAT(exit.out, AllOf(HasSubstr(R"("wins":5,)"), HasSubstr(R"("playlist":"drill")")))
      << exit.err;
}

TEST_F(BotStudioPlaylists, WithUnlimitedTriesABotResignsOnALevelThatItCannotBeat) {
  const Exit exit =
      bot_in(kFresh + std::string(R"("runs": 2, "format": {"tries": 0})"), hopeless_program());
  EXPECT_THAT(exit.out, HasSubstr(R"("wins":0,"misses":60,"skips":0,"robots":0,"losses":2,)"))
      << exit.err;
}

TEST_F(BotStudioPlaylists, ABotSkipsWhereItMayWhichLosesNoRun) {
  const Exit exit =
      bot_in(kFresh + std::string(R"("runs": 1, "format": {"tries": 0, "skips": true})"),
             hopeless_program());
  EXPECT_THAT(exit.out, HasSubstr(R"("skips":2,"robots":0,"losses":0,)")) << exit.err;
}

TEST_F(BotStudioPlaylists, WithUnlimitedRunsTooABotThatCannotWinGivesUp) {
  const Exit exit =
      bot_in(kFresh + std::string(R"("runs": 0, "format": {"tries": 0})"), hopeless_program());
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("too hard for a bot"));
}

}  // namespace
}  // namespace stonecutter::test
