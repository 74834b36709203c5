#include <csignal>

#include "e2e/little_memory.h"
#include "support/learner.h"
#include "support/messages.h"
#include "support/process.h"
#include "support/raw_http.h"
#include "support/repeated.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class BoardCommands : public testing::Test {
 protected:
  Exit command(Words arguments) {
    arguments.insert(arguments.end(),
                     {"--server", server.grpc, "--admin-token-file", folder / "data/admin.token"});
    return stonecutter(arguments);
  }
  Exit verify(const std::string& file, Words more = {}) {
    const std::string keys =
        body_of(RawHttp(server.http).send("GET /.well-known/jwks.json HTTP/1.1\r\n\r\n").reply());
    more.insert(more.begin(), {folder.write("board.jsonl", file), "--keys",
                               folder.write("keys.json", keys), "--threads", "2"});
    return run_in_little_memory("stonecutter-verify", more);
  }

  TempFolder folder;
  Serving server{
      folder / "data",
      {"--band-stock", "0", "--easy-stock", "0", "--race-stock", "0", "--rate-limit", "off"}};
};

TEST_F(BoardCommands, BotsPlayAndAnOutsiderVerifiesTheirBoard) {
  ASSERT_EQ(stonecutter({"bot", "--server", server.http, "--game", "shapes", "--players", "3",
                         "--levels", "12"})
                .status,
            0);
  EXPECT_EQ(lines_of(command({"board", "list"}).out).size(), 8);
  Client client = ok(Client::connect(server.http));
  const std::string player = ok(client.sign_in("stonecutter-bot-1-1")).player().id();
  const v1::Run run =
      ok(client.list_runs(parse<v1::ListRunsRequest>(R"({"game": "GAME_SHAPES"})"))).runs().at(0);
  EXPECT_THAT(command({"keys", "rotate"}).out, HasSubstr("keyId"));

  std::string file = command({"board", "export", "shapes.all-time"}).out;
  const Exit held = verify(file, {"--receipt", folder.write("receipt", run.receipt() + "\r\n")});
  EXPECT_EQ(held.status, 0);
  EXPECT_THAT(held.out,
              testing::AllOf(HasSubstr("verified: shapes.all-time"), HasSubstr("3 entries"),
                             HasSubstr("receipt: its player has rank")));
  file.insert(file.find("\"score\":") + 8, "9");
  const Exit failed = verify(file, {"--json"});
  EXPECT_EQ(failed.status, 1);
  const std::size_t line = lines_of(file.substr(0, file.find("\"score\":"))).size();
  EXPECT_THAT(failed.out, HasSubstr(R"("line":)" + std::to_string(line) + R"(,"rank":1,)"));
  EXPECT_EQ(verify("nonsense").status, 2);
  EXPECT_EQ(verify(file, {"--receipt", "eyJ.no.receipt"}).status, 2);

  for (const Words& arguments : std::vector<Words>{{"player", "void", run.id(), "--reason", "why"},
                                                   {"player", "restore", run.id()},
                                                   {"player", "ban", player},
                                                   {"player", "unban", player},
                                                   {"player", "rename", player, "New Name"},
                                                   {"player", "flagged"},
                                                   {"board", "verify", "shapes.weekly"}}) {
    EXPECT_EQ(command(arguments).status, 0) << arguments[1];
  }
  EXPECT_THAT(command({"player", "export", player}).out, HasSubstr(R"("displayName":"New Name")"));
  EXPECT_EQ(command({"player", "delete", player}).status, 0);
  EXPECT_EQ(lines_of(command({"player", "audit"}).out).size(), 9);
  EXPECT_THAT(
      verify(command({"board", "export", "shapes.all-time"}).out, {"--receipt", run.receipt()}).out,
      HasSubstr("DELETED"));
  EXPECT_THAT(command({"board", "export", "shapes.daily"}).err,
              HasSubstr("secret until its day ends"));
}

TEST_F(BoardCommands, DesignersSeeHowLevelsPlayAndOperatorsHearOfAFlag) {
  // A bot that does not wait is flagged for its pace.
  ASSERT_EQ(stonecutter({"bot", "--server", server.http, "--game", "shapes", "--players", "6",
                         "--levels", "25", "--skill", "novice"})
                .status,
            0);
  wait_for_learner_in(folder / "data");
  const auto levels = [&](Words more) {
    more.insert(more.begin(), {"catalogue", "levels"});
    std::vector<v1::LevelStats> all;
    for (const std::string& line : lines_of(command(more).out))
      all.push_back(parse<v1::LevelStats>(line));
    return all;
  };
  const auto shapes = levels({"--game", "shapes", "--sort", "learned"});
  EXPECT_THAT(shapes, testing::Each(testing::Property(&v1::LevelStats::game_name, "shapes")));
  EXPECT_GT(levels({}).size(), shapes.size());
  EXPECT_TRUE(std::ranges::is_sorted(shapes, std::greater(), &v1::LevelStats::learned_difficulty));
  const auto failed = levels({"--sort", "failed", "--top", "2"});
  ASSERT_EQ(failed.size(), 2);
  EXPECT_LT(failed[1].first_try_wins(), failed[1].players());
  EXPECT_THAT(command({"catalogue", "levels", "--top", "1"}).out,
              testing::ContainsRegex(R"("learnedDifficulty":[0-9]+,.*"lostRuns":[0-9]+)"));
  EXPECT_THAT(command({"catalogue", "levels", "--sort", "best"}).err, HasSubstr("misrated"));
  EXPECT_EQ(command({"catalogue", "levels", "--game", "chess"}).status, 2);

  const Words flags = lines_of(command({"player", "flagged"}).out);
  ASSERT_FALSE(flags.empty());
  server.process.signal(SIGTERM);
  EXPECT_THAT(server.process.wait().err,
              testing::ContainsRegex("a run was flagged game=shapes player=[0-9a-f]+ run=" +
                                     parse<v1::FlaggedRun>(flags[0]).run().id()));
}

TEST_F(BoardCommands, AnotherServersKeysDoNotVerifyAFile) {
  const Serving other(folder / "other", {"--generator", "off"});
  const Exit exit =
      verify(stonecutter({"board", "export", "birds.all-time", "--server", other.http}).out);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("none of the keys signed it"));
}

TEST(Verifier, LinksNoGrpcBoostOrSqlite) {
  const std::string needed = Process({"ldd", built("stonecutter-verify")}).wait().out;
  EXPECT_THAT(needed, testing::AllOf(HasSubstr("libcrypto"), Not(HasSubstr("grpc")),
                                     Not(HasSubstr("boost")), Not(HasSubstr("sqlite"))));
}

TEST_F(BoardCommands, EveryKindOfLinePastALimitIsUnreadableInLittleMemory) {
  const std::string header =
      lines_of(command({"board", "export", "shapes.all-time"}).out).at(0) + "\n";
  const std::string many = repeated("{},", 20'000'000) + "{}";
  const std::string ids = repeated(R"("",)", 500'000) + R"("")";
  const std::string level = R"({"shapes":{"start":[)" + repeated("{},", 400'000) + "{}]}},";
  const auto expect_unreadable = [&](const std::string& file, const std::string& why) {
    const Exit exit = verify(file);
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.out, HasSubstr(why));
  };
  expect_unreadable(R"({"header":{"race":{"racers":[)" + many + "]}}}", "limit of 1 MiB");
  expect_unreadable(header + R"({"omission":{"runId":[)" + ids + "]}}", "limit of 1 MiB");
  expect_unreadable(header + R"({"signature":[)" + ids + "]}", "limit of 1 MiB");
  expect_unreadable(header + R"({"playerIds":{"ids":[)" + ids + "]}}",
                    "playerIds.ids: is longer than the limit of 500,000");
  expect_unreadable(header + R"({"level":{"shapes":{"goal":[)" + many + "]}}}",
                    "level.shapes.goal: is longer than the limit of 500,000");
  expect_unreadable(header + R"({"entry":{"levels":[)" + repeated(level, 20) + "{}]}}",
                    "limit of 5,000,000 items in all");
  expect_unreadable(header + R"({"entry":)" + repeated("[", 2'000'000), "limit of 32 deep");
}

}  // namespace
}  // namespace stonecutter::test
