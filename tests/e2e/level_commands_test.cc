#include <algorithm>

#include "e2e/little_memory.h"
#include "support/messages.h"
#include "support/process.h"
#include "support/raw_http.h"
#include "support/repeated.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

constexpr const char* kFit =
    R"({"birds": {"birds": [{"x": 200000, "y": 480000}, {"x": 200000, "y": 570000}]}})";
constexpr const char* kMeeting =
    R"({"birds": {"birds": [{"x": 200000, "y": 480000}, {"x": 200000, "y": 500000}]}})";
constexpr const char* kUnsolvable =
    R"({"shapes": {"start": [{}, {"x": 9000}, {"y": 9000}], "goal": [{}, {"x": 19000}, {"y": 19000}]}})";

std::string generated(const char* game, const char* threads = "0") {
  const Exit exit = stonecutter({"level", "generate", "--game", game, "--count", "4", "--seed", "5",
                                 "--max-difficulty", "399", "--threads", threads});
  EXPECT_EQ(exit.err, "");
  return exit.out;
}

Words ids_in(const std::string& json_lines) {
  Words ids;
  for (const std::string& line : lines_of(json_lines)) ids.push_back(parse<v1::Level>(line).id());
  std::ranges::sort(ids);
  return ids;
}

class CatalogueCommands : public testing::Test {
 protected:
  Exit catalogue(Words arguments, const std::string& input = {}) {
    arguments.insert(arguments.begin(), "catalogue");
    arguments.insert(arguments.end(),
                     {"--server", server.http, "--admin-token-file", folder / "data/admin.token"});
    return stonecutter(arguments, input);
  }

  TempFolder folder;
  Serving server{folder / "data", {"--generator", "off"}};
};

TEST(LevelCommands, GenerateGivesWhatRateGivesOnAnyNumberOfThreads) {
  for (const char* game : {"birds", "shapes"}) {
    const std::string levels = generated(game);
    ASSERT_EQ(lines_of(levels).size(), 4);
    EXPECT_EQ(generated(game, "1"), levels);
    const Words rated = lines_of(stonecutter({"level", "rate", "-"}, levels).out);
    for (std::size_t i = 0; i < 4; ++i) {
      const auto made = parse<v1::Level>(lines_of(levels)[i]);
      const auto again = parse<v1::Level>(rated.at(i));
      EXPECT_EQ(again.id(), made.id());
      EXPECT_EQ(again.difficulty(), made.difficulty());
      EXPECT_GT(again.rating().aim_tolerance_degrees(), 0);
    }
  }
}

TEST(LevelCommands, NameEachLevelThatIsNotFit) {
  const Exit invalid =
      stonecutter({"level", "solve", "-"}, std::string(kMeeting) + "\n" + kFit + "\n{}");
  EXPECT_EQ(invalid.status, 1);
  EXPECT_THAT(
      lines_of(invalid.err),
      testing::ElementsAre(HasSubstr("standard input:1: level 1: birds.birds: birds 0 and 1 meet"),
                           HasSubstr("standard input:3: level 3: must hold birds or shapes")));
  EXPECT_THAT(stonecutter({"level", "rate", "-"}, kUnsolvable).err,
              HasSubstr("level 1: no winning cuts found"));
  EXPECT_THAT(stonecutter({"level", "rate", "/no/such.json"}).err,
              HasSubstr("cannot read /no/such.json"));
  EXPECT_EQ(stonecutter({"level", "generate"}).status, 2);
  EXPECT_THAT(stonecutter({"level", "paint"}).err, HasSubstr("no command or flag is called paint"));
  EXPECT_EQ(stonecutter({"level", "generate", "--game", "birds", "--min-difficulty", "9",
                         "--max-difficulty", "8"})
                .status,
            2);
}

TEST(LevelCommands, DrawShowsEachLevelWithItsSolutionOrWhyItHasNone) {
  const Exit one =
      stonecutter({"level", "draw", "-"},
                  R"({"id": "<script>", "solution": {"shot": {"vx": 1000, "vy": 12000}},)" +
                      std::string(kFit + 1));
  EXPECT_THAT(one.out, testing::AllOf(testing::StartsWith("<svg "),
                                      HasSubstr("release at tick 0, vx 1000, vy 12000"),
                                      HasSubstr(": easy "), testing::Not(HasSubstr("script"))));
  const Exit sheet = stonecutter({"level", "draw", "-"}, generated("shapes") + kUnsolvable);
  EXPECT_THAT(lines_of(sheet.out), testing::Contains(HasSubstr("goal, difference")).Times(4));
  EXPECT_THAT(sheet.out, HasSubstr("no winning cuts found"));
}

TEST_F(CatalogueCommands, SolvePrintsAMoveThatTheServerJudgesAWin) {
  const auto move =
      parse<v1::Move>(stonecutter({"level", "solve", folder.write("one.json", kFit)}).out);
  EXPECT_TRUE(ok(ok(Client::connect(server.grpc)).check_move(parse<v1::Level>(kFit), move)).won());
}

TEST_F(CatalogueCommands, ExportThenImportGivesTheSameIds) {
  const std::string levels = generated("birds") + generated("shapes");
  EXPECT_EQ(catalogue({"import", folder.write("pack.jsonl", levels)}).err,
            "8 added, 0 already there, 0 retired and left so\n");
  const std::string exported = catalogue({"export"}).out;
  EXPECT_EQ(ids_in(exported), ids_in(levels));
  EXPECT_EQ(ids_in(catalogue({"export", "--game", "shapes"}).out), ids_in(generated("shapes")));

  const Serving other(folder / "other", {"--generator", "off"});
  const std::string token = folder / "other/admin.token";
  stonecutter({"catalogue", "import", "-", "--server", other.grpc, "--admin-token-file", token},
              exported);
  EXPECT_EQ(ids_in(stonecutter(
                       {"catalogue", "export", "--server", other.grpc, "--admin-token-file", token})
                       .out),
            ids_in(levels));
}

TEST_F(CatalogueCommands, ARefusedImportNamesTheFileAndAddsNothing) {
  const std::string bad =
      folder.write("bad.json", "[\n" + std::string(kFit) + ",\n" + kUnsolvable + "]");
  const Exit exit = catalogue({"import", folder.write("good.json", generated("birds")), bad});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr(bad + ":3: level 2: no winning cuts found"));
  EXPECT_EQ(catalogue({"export"}).out, "");
}

TEST_F(CatalogueCommands, RetireAndStats) {
  const auto result = parse<v1::ImportResult>(catalogue({"import", "-"}, kFit).out);
  EXPECT_THAT(catalogue({"stats"}).out, HasSubstr("birds: 1 levels, 0 retired"));
  EXPECT_EQ(catalogue({"retire", result.id()}).out, "{\"changedCount\":1}\n");
  EXPECT_EQ(
      parse<v1::GetCatalogueStatsResponse>(catalogue({"stats", "--json"}).out).games(0).retired(),
      1);
  EXPECT_THAT(catalogue({"retire", "missing"}).err, HasSubstr("no level has the id missing"));
}

TEST_F(CatalogueCommands, AFilePastALimitIsRefusedInLittleMemory) {
  const auto refusal_of = [&](Words arguments, const std::string& text) {
    arguments.push_back(folder.write("large.json", text));
    const Exit exit = run_in_little_memory("stonecutter", arguments);
    EXPECT_EQ(exit.status, 1);
    return exit.err;
  };
  const Words rate{"level", "rate"};
  const Words import{"catalogue", "import", "--server", server.http};
  const auto empty_points = [](std::size_t count) {
    return R"({"shapes":{"start":[)" + repeated("{},", count) + "]}}";
  };
  for (const Words& command : {rate, import}) {
    EXPECT_THAT(refusal_of(command, empty_points(20'000'000)),
                HasSubstr("level 1: shapes.start: is longer than the limit of 65 items"));
  }
  EXPECT_THAT(refusal_of(rate, repeated("{}\n", 9'000'000)),
              HasSubstr("limit of 1,000,000 levels"));
  EXPECT_THAT(refusal_of(rate, repeated(empty_points(100), 30'000)),
              HasSubstr("reading stopped at the limit of 100 faults"));
  EXPECT_THAT(refusal_of(import, repeated(R"({"custom":{}})", 20'001)),
              HasSubstr("at most 20000 levels"));
  std::filesystem::resize_file(folder / "large.json", (std::size_t{256} << 20) + 1);
  EXPECT_THAT(run_in_little_memory("stonecutter", {"level", "rate", folder / "large.json"}).err,
              HasSubstr("limit of 256 MiB"));
}

TEST_F(CatalogueCommands, TheServerRefusesAnImportOfMillionsOfEmptyLevelsByItsField) {
  const std::string token = lines_of(contents_of(folder / "data/admin.token")).at(0);
  const std::string json = R"({"levels":[)" + repeated("{},", 5'000'000) + "{}]}";
  EXPECT_THAT(
      RawHttp(server.http).send(post("AdminService/ImportLevels", json, bearer(token))).reply(),
      testing::AllOf(HasSubstr("INVALID_FIELD"),
                     HasSubstr("levels: is longer than the limit of 20000 items")));
}

}  // namespace
}  // namespace stonecutter::test
