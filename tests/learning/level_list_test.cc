// The orders and filters of ListLevelStats.
#include "learning/learning_server.h"
#include "service/limits.h"

namespace stonecutter::test {
namespace {

using testing::ElementsAre;

class LevelList : public LearningServer {
 protected:
  Result<v1::ListLevelStatsResponse> page_of(const Json& request) {
    return call<v1::ListLevelStatsResponse, v1::ListLevelStatsRequest>(
        "AdminService/ListLevelStats", request);
  }
  // The ids on all its pages, which are full but for the last.
  Words listed(const std::string& order, Json request = Json::object(), int page_size = 2) {
    request.update({{"order", "LEVEL_ORDER_" + order}, {"pageSize", page_size}});
    Words ids;
    while (true) {
      const auto page = ok(page_of(request));
      for (const v1::LevelStats& level : page.levels()) ids.push_back(level.id());
      if (page.next_page_token().empty()) return ids;
      EXPECT_EQ(page.levels_size(), page_size);
      request["pageToken"] = page.next_page_token();
    }
  }
  // So many levels of sums that the server might have made, each newer than any other.
  void add_generated(int count, int purpose) {
    query(fmt::format(R"(
        INSERT INTO levels (id, game, difficulty, retired, purpose, secret_until, place, message)
        WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < {0})
        SELECT 'made-{1}-' || n, game, 100, 0, {1}, 0, 0, message
        FROM more, (SELECT game, message FROM levels ORDER BY number LIMIT 1) AS any_level)",
                      count, purpose));
  }
};
RUN_ON_BOTH_STORES(LevelList);

TEST_P(LevelList, FindsWhatWasImportedOfAnyUseAmongWhatWasGenerated) {
  const Words open = import_levels(2);
  const std::string reserved = import_levels(1, "reserve").at(0);
  const std::string kept = import_levels(1, "private").at(0);
  add_generated(1, 1);
  add_generated(1, 3);
  ok(call<v1::RetireLevelsResponse, v1::RetireLevelsRequest>(
      "AdminService/RetireLevels", {{"ids", Json::array({open[1], reserved})}}));

  EXPECT_THAT(listed("UNSPECIFIED"), ElementsAre(open[0], open[1], kept, "made-1-1"));
  EXPECT_THAT(listed("NEWEST"), ElementsAre("made-1-1", kept, open[1], open[0]));
  EXPECT_THAT(listed("NEWEST", {{"imported", true}}),
              ElementsAre(kept, reserved, open[1], open[0]));
  EXPECT_THAT(listed("NEWEST", {{"use", "LEVEL_USE_RESERVED"}}), ElementsAre("made-3-1", reserved));
  EXPECT_THAT(listed("OLDEST", {{"imported", true}, {"retired", true}}),
              ElementsAre(open[1], reserved));
  EXPECT_THAT(listed("OLDEST", {{"retired", false}}), ElementsAre(open[0], kept, "made-1-1"));
  EXPECT_THAT(listed("NEWEST", {{"gameName", "birds"}}), ElementsAre());

  const auto newest = ok(page_of({{"order", "LEVEL_ORDER_NEWEST"}, {"pageSize", 2}}));
  EXPECT_FALSE(newest.levels(0).has_import_time());
  EXPECT_EQ(text_of(newest.levels(1).import_time()), "2027-01-15T08:00:00Z");
  EXPECT_EQ(refusal(page_of({{"pageToken", newest.next_page_token()}})), invalid("pageToken"));
  EXPECT_EQ(refusal(page_of({{"pageSize", -1}})), invalid("pageSize"));
}

TEST_P(LevelList, RanksTheMostPlayedHoweverManyNewerLevelsThereAre) {
  const Words ids = import_levels(3);
  ok(create(fixed(ids) + R"(, "unranked": true)"));
  for (const char* player : {"amy", "ben", "cat"}) solve(player);
  for (const char* player : {"amy", "ben"}) make(wrong(), player);
  catch_up();
  EXPECT_THAT(listed("MOST_PLAYED"), ElementsAre(ids[0], ids[1], ids[2]));
  EXPECT_THAT(listed("HARDEST"), ElementsAre(ids[1], ids[2], ids[0]));
  EXPECT_THAT(listed("EASIEST"), ElementsAre(ids[0], ids[2], ids[1]));
  EXPECT_EQ(listed("MOST_MISRATED").back(), ids[2]);
  const Json hardest{{"order", "LEVEL_ORDER_HARDEST"}};
  EXPECT_FALSE(ok(page_of(hardest)).truncated());

  add_generated(service::kMostLevelsRanked, 1);
  EXPECT_TRUE(ok(page_of(hardest)).truncated());
  const Words ranked = listed("HARDEST", Json::object(), 1'000);
  EXPECT_EQ(std::set(ranked.begin(), ranked.end()).size(), service::kMostLevelsRanked);
  EXPECT_EQ(std::tuple(ranked.front(), ranked.back()), std::tuple(ids[1], ids[0]));
  EXPECT_EQ(listed("OLDEST", Json::object(), 1'000).size(), service::kMostLevelsRanked + 3);
}

TEST_P(LevelList, AnImportSaysWhatALevelIsStoredForAndLeavesItSo) {
  const auto import = [&](const std::string& text, bool reserve) {
    const Json level{{"custom", {{"gameName", "sums"}, {"text", text}}},
                     {"difficulty", 100},
                     {"solution", {{"custom", {{"text", text}}}}}};
    const auto reply = ok(call<v1::ImportLevelsResponse, v1::ImportLevelsRequest>(
        "AdminService/ImportLevels", {{"levels", Json::array({level})}, {"reserve", reserve}}));
    return v1::ImportStatus_Name(reply.results(0).status()) + " " +
           v1::LevelUse_Name(reply.results(0).use());
  };
  EXPECT_EQ(import("1", true), "IMPORT_STATUS_ADDED LEVEL_USE_RESERVED");
  EXPECT_EQ(import("1", false), "IMPORT_STATUS_DUPLICATE LEVEL_USE_RESERVED");
  EXPECT_EQ(import("2", false), "IMPORT_STATUS_ADDED LEVEL_USE_CATALOGUE");
  EXPECT_EQ(import("2", true), "IMPORT_STATUS_DUPLICATE LEVEL_USE_CATALOGUE");
}

}  // namespace
}  // namespace stonecutter::test
