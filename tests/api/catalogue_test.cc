#include <set>

#include "support/test_server.h"
#include "support/threads.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

class Catalogue : public OverBothProtocols {
 protected:
  Result<v1::ImportLevelsResponse> import(const std::vector<v1::Level>& levels) {
    v1::ImportLevelsRequest request;
    request.mutable_levels()->Add(levels.begin(), levels.end());
    return server.admin<v1::ImportLevelsResponse>("ImportLevels", request, GetParam());
  }
  Result<v1::RetireLevelsResponse> retire(const std::vector<std::string>& ids, bool undo = false) {
    v1::RetireLevelsRequest request;
    request.mutable_ids()->Add(ids.begin(), ids.end());
    request.set_undo(undo);
    return server.admin<v1::RetireLevelsResponse>("RetireLevels", request, GetParam());
  }
  v1::GameStock birds_stock() { return server.catalogue_stats().games(0); }
  static v1::Level birds(int variant) { return easy_level(v1::GAME_BIRDS, variant); }

  TestServer server;
  Client client = server.player(GetParam());
};
RUN_OVER_BOTH_PROTOCOLS(Catalogue);

TEST_P(Catalogue, AnImportIsSolvedRatedAndDeduplicated) {
  v1::Level boastful = birds(0);
  boastful.set_id("mine");
  boastful.set_difficulty(999);
  *boastful.mutable_solution() = miss(v1::GAME_BIRDS);
  const auto results = ok(import({boastful, easy_level(v1::GAME_SHAPES, 0), birds(0)})).results();
  EXPECT_EQ(results[0].status(), v1::IMPORT_STATUS_ADDED);
  EXPECT_EQ(results[1].game(), v1::GAME_SHAPES);
  EXPECT_EQ(results[2].status(), v1::IMPORT_STATUS_DUPLICATE);
  EXPECT_EQ(results[2].id(), results[0].id());
  EXPECT_EQ(ok(import({birds(0)})).results(0).status(), v1::IMPORT_STATUS_DUPLICATE);

  const v1::Level stored = server.catalogue(v1::GAME_BIRDS).at(0);
  EXPECT_EQ(stored.id(), results[0].id());
  EXPECT_EQ(stored.grade(), v1::GRADE_EASY);
  EXPECT_TRUE(ok(client.check_move(stored, stored.solution())).won());
  EXPECT_EQ(birds_stock().levels(), 1);
}

TEST_P(Catalogue, OneUnfitLevelRefusesTheWholeImport) {
  v1::Level crowded = birds(1);
  crowded.mutable_birds()->mutable_birds(1)->set_y(500'000);
  const auto meeting = import({birds(0), crowded});
  EXPECT_EQ(refusal(meeting), invalid("levels[1].birds.birds"));
  EXPECT_THAT(meeting.error().message, HasSubstr("birds 0 and 1 meet at tick 0"));

  v1::Level backwards = easy_level(v1::GAME_SHAPES, 0);
  backwards.mutable_shapes()->mutable_start()->Swap(backwards.mutable_shapes()->mutable_goal());
  EXPECT_EQ(refusal(import({birds(0), birds(1), backwards})),
            "CODE_INVALID_ARGUMENT UNFIT_LEVEL levels[2]");
  EXPECT_EQ(refusal(import({})), invalid("levels"));
  EXPECT_EQ(refusal(import(std::vector(20'001, birds(0)))), invalid("levels"));
  EXPECT_EQ(birds_stock().levels(), 0);
}

TEST_P(Catalogue, RivalImportsAddEachLevelOnce) {
  int added = 0;
  for (const auto& reply :
       all_at_once(3, [&](int i) { return ok(import({birds(i), birds(i + 1)})); })) {
    added += static_cast<int>(
        std::ranges::count(reply.results(), v1::IMPORT_STATUS_ADDED, &v1::ImportResult::status));
  }
  EXPECT_EQ(added, 4);
  EXPECT_EQ(birds_stock().levels(), 4);
}

TEST_P(Catalogue, ARetiredLevelIsNoLongerDealtButStillPlaysAndShows) {
  server.stock(v1::GAME_BIRDS, 3);
  const v1::Level held = ok(client.get_current_level(v1::GAME_BIRDS)).level();
  EXPECT_EQ(refusal(retire({held.id(), "unknown"})), "CODE_NOT_FOUND NOT_FOUND ids");
  EXPECT_EQ(ok(retire({held.id(), held.id()})).changed_count(), 1);
  EXPECT_EQ(ok(import({held})).results(0).status(), v1::IMPORT_STATUS_RETIRED);
  server.restart();
  client = server.player(GetParam());
  EXPECT_EQ(birds_stock().retired(), 1);
  EXPECT_EQ(server.catalogue(v1::GAME_BIRDS).size(), 2);
  EXPECT_SAME(ok(client.get_level(held.id())), held);
  EXPECT_TRUE(ok(client.submit_move(v1::GAME_BIRDS, 1, server.win(held))).outcome().won());
  for (int turn = 2; turn < 6; ++turn) {
    EXPECT_NE(ok(client.submit_move(v1::GAME_BIRDS, turn, skip())).progress().level().id(),
              held.id());
  }
  EXPECT_TRUE(ok(client.submit_move(v1::GAME_BIRDS, 1, server.win(held))).replayed());
  EXPECT_EQ(ok(retire({held.id()}, true)).changed_count(), 1);
  EXPECT_EQ(birds_stock().levels(), 3);
}

TEST_P(Catalogue, WithNothingToDealANewcomerWaitsAndAPlayerKeepsTheirLevel) {
  EXPECT_EQ(refusal(client.get_current_level(v1::GAME_BIRDS)), "CODE_UNAVAILABLE CATALOGUE_EMPTY");
  server.stock(v1::GAME_BIRDS, 1);
  const v1::Level only = ok(client.get_current_level(v1::GAME_BIRDS)).level();
  ok(retire({only.id()}));
  EXPECT_SAME(ok(client.submit_move(v1::GAME_BIRDS, 1, server.win(only))).progress().level(), only);
}

TEST_P(Catalogue, FindLevelsPagesThroughARangeWithoutSolutions) {
  server.stock(v1::GAME_BIRDS, 9);
  const auto all = server.catalogue(v1::GAME_BIRDS);
  auto request = parse<v1::FindLevelsRequest>(R"({"game": "GAME_BIRDS", "pageSize": 2})");
  request.set_min_difficulty(all[2].difficulty());
  request.set_max_difficulty(all[7].difficulty());
  std::vector<std::string> found;
  do {
    const auto page = ok(client.find_levels(request));
    for (const v1::Level& level : page.levels()) {
      EXPECT_FALSE(level.has_solution());
      found.push_back(level.id());
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  std::vector<std::string> expected;
  for (const v1::Level& level : all) {
    if (level.difficulty() >= all[2].difficulty() && level.difficulty() <= all[7].difficulty())
      expected.push_back(level.id());
  }
  EXPECT_EQ(found, expected);
  request.set_max_difficulty(1'001);
  EXPECT_EQ(refusal(client.find_levels(request)), invalid("maxDifficulty"));
}

TEST_P(Catalogue, AnotherGamesTryAsASolutionIsPassedOver) {
  v1::RateLevelsRequest request;
  v1::Level& level = *request.add_levels() = easy_level(v1::GAME_BIRDS, 0);
  *level.mutable_solution() = miss(v1::GAME_SHAPES);
  const auto rated = ok(server.admin<v1::RateLevelsResponse>("RateLevels", request, GetParam()));
  EXPECT_TRUE(ok(server.visitor(GetParam()).check_move(level, rated.levels(0).solution())).won());
}

TEST_P(Catalogue, CheckMoveJudgesAnyValidLevelWithNoBudget) {
  const v1::Level level = easy_level(v1::GAME_SHAPES, 0);
  auto move =
      parse<v1::Move>(R"({"cuts": {"lines": [{"a": {"x": 6000}, "b": {"x": 6000, "y": 1}}]}})");
  while (move.cuts().lines_size() < 32)
    *move.mutable_cuts()->add_lines() =
        parse<v1::Line>(R"({"a": {"y": 99000}, "b": {"x": 1, "y": 99000}})");
  const v1::Outcome outcome = ok(client.check_move(level, move));
  EXPECT_TRUE(outcome.won());
  EXPECT_EQ(outcome.points(), 0);
  EXPECT_SAME(outcome.piece(0), parse<v1::Point>(R"({"x": -13000, "y": -15000})"));
  move.mutable_cuts()->add_lines();
  EXPECT_EQ(refusal(client.check_move(level, move)), invalid("move.cuts.lines"));
  EXPECT_EQ(refusal(client.check_move(level, skip())), invalid("move"));
  EXPECT_EQ(refusal(client.check_move(parse<v1::Level>(R"({"rulesVersion": 2})"), move)),
            invalid("level.rulesVersion"));
  v1::Level fine = level;
  while (fine.shapes().start_size() < 65)
    fine.mutable_shapes()->add_start()->set_y(65 - fine.shapes().start_size() + 1);
  EXPECT_EQ(refusal(client.check_move(fine, miss(v1::GAME_SHAPES))), invalid("level.shapes.start"));
}

TEST(Generator, OpensAnEmptyFolderWithEasyLevelsAndTopsUpOnDemand) {
  TestServer server([](cli::ServerOptions& options) {
    options.service.generator = true;
    options.service.stock = {0, 0, 0};
  });
  Client client = server.player(Protocol::kHttp);
  const std::size_t opening = server.catalogue(v1::GAME_BIRDS).size();
  EXPECT_LT(ok(client.get_current_level(v1::GAME_SHAPES)).level().difficulty(), 150);
  std::set<std::string> seen;
  // Each skip waits for a commit, so this ends by the generator's work, not by the clock.
  for (int turn = 1; seen.size() < opening + 20; ++turn) {
    ASSERT_LT(turn, 200'000);
    seen.insert(ok(client.submit_move(v1::GAME_BIRDS, turn, skip())).progress().level().id());
  }
  EXPECT_EQ(server.catalogue(v1::GAME_SHAPES).size(), opening);
}

TEST(Generator, StocksTheReserveWithLevelsThatAreNotDealt) {
  TestServer server([](cli::ServerOptions& options) {
    options.service.generator = true;
    options.service.stock = {0, 0, 2};
  });
  const std::size_t opening = server.catalogue(v1::GAME_BIRDS).size();
  v1::GameStock stock;
  wait_until([&] {
    stock = server.catalogue_stats().games(0);
    return stock.reserved() >= 4;
  });
  EXPECT_EQ(stock.levels(), opening);
  for (const v1::BandStock& band : stock.bands()) EXPECT_LE(band.reserved(), 2);
}

}  // namespace
}  // namespace stonecutter::test
