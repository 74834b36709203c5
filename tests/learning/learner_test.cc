#include "bench/learning/memory.h"
#include "learning/learning_server.h"
#include "support/metric.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* kWithSkips = R"(, "format": {"tries": 2, "skips": true, "winsPerRobot": 1})";

std::string counts_of(const v1::LevelStats& level) {
  return fmt::format("{} players, {} at first, {} tries, {} wins, {} skips, {} lost",
                     level.players(), level.first_try_wins(), level.tries(), level.wins(),
                     level.skips(), level.lost_runs());
}

class Learning : public LearningServer {
 protected:
  // Each wins the levels at even places and skips the others.
  void play_by_turns(const Words& players, int levels) {
    for (const std::string& player : players) {
      for (int place = 0; place < levels; ++place)
        place % 2 == 0 ? solve(player) : make(skip(), player);
    }
  }

  v1::ExportPlayerResponse export_of(const std::string& player) {
    catch_up();
    return ok(call<v1::ExportPlayerResponse, v1::ExportPlayerRequest>("PlayerService/ExportPlayer",
                                                                      Json::object(), player));
  }
};
RUN_ON_BOTH_STORES(Learning);

TEST_P(Learning, CountsWhatEveryoneDidOnEachLevel) {
  const Words ids = import_levels(3);
  ok(create(fixed(ids) + kWithSkips));
  solve("amy");
  make(robot(), "amy");
  make(resign(), "amy");
  make(restart(), "amy");
  solve("amy");
  make(wrong(), "bob");
  solve("bob");
  make(skip(), "bob");
  for (int i = 0; i < 2; ++i) make(wrong(), "kim");
  auto levels = stats();
  EXPECT_EQ(counts_of(levels[ids[0]]), "3 players, 1 at first, 6 tries, 3 wins, 0 skips, 1 lost");
  EXPECT_EQ(counts_of(levels[ids[1]]), "2 players, 0 at first, 0 tries, 0 wins, 1 skips, 0 lost");
  EXPECT_EQ(counts_of(levels[ids[2]]), "1 players, 0 at first, 0 tries, 0 wins, 0 skips, 1 lost");
}

TEST_P(Learning, ListsTheDesignersLevelsAndOthersOnlyOnceTheyArePlayed) {
  const std::string retired = import_levels(1'100).back();
  const std::string secret = import_levels(1, "private").back();
  import_levels(3, "reserve");
  server.stock(v1::GAME_BIRDS, 1);
  ok(call<v1::RetireLevelsResponse, v1::RetireLevelsRequest>("AdminService/RetireLevels",
                                                             {{"ids", {retired}}}));
  ok(create(R"("fresh": {"count": 2}, "repeat": "REPEAT_DAILY")"));
  const std::string fresh = progress().level().id();
  make(wrong());
  auto levels = stats();
  EXPECT_EQ(levels.size(), 1'101);
  EXPECT_TRUE(levels[retired].retired());
  EXPECT_EQ(std::tuple(levels[secret].use(), levels[secret].difficulty(),
                       levels[secret].learned_difficulty(), levels[secret].game_name()),
            std::tuple(v1::LEVEL_USE_PRIVATE, 100, 100, "sums"));
  levels = stats(true);
  EXPECT_EQ(std::pair(levels.size(), levels[fresh].use()), std::pair(1'102UL, v1::LEVEL_USE_FRESH));
}

TEST_P(Learning, ComesToWhatOnePassInMemoryDoesThroughRestartsAndFailures) {
  const Words ids = import_levels(12);
  ok(create(fixed(ids) + kWithSkips));
  bench::Memory memory{.levels = {ids.size(), {100}}};
  levels::Random random(1);
  for (int number = 0; number < 6; ++number) {
    const std::string name = std::to_string(number);
    bench::Memory::Player player;
    if (number == 1) stall_learner();
    if (number == 3) free_learner();
    for (std::size_t place = 0; place < ids.size(); ++place) {
      const bool wins = random.chance(0.6);
      // A digit too many earns half.
      const int percent = random.chance(0.5) ? 100 : 50;
      const int sum = std::stoi(progress(name).level().custom().text());
      const std::string text = percent == 100
                                   ? SumsGame::solution_of(std::to_string(sum))
                                   : SumsGame::solution_of(std::to_string(sum - 9)) + " 4 5";
      make(wins ? custom_move(text) : skip(), name);
      memory.learn(player, place, {wins ? rules::Event::kWin : rules::Event::kSkip, percent});
    }
    if (number >= 3) restart_server();
  }
  auto levels = stats();
  for (std::size_t place = 0; place < ids.size(); ++place) {
    const learning::Figure figure = learning::figure_of(memory.estimate(place));
    const v1::LevelStats& level = levels[ids[place]];
    EXPECT_EQ(std::tuple(level.players(), level.learned_difficulty(), level.uncertainty()),
              std::tuple(6, figure.value, figure.uncertainty));
  }
}

TEST_P(Learning, TakesBackWhatTheBannedAndTheVoidedDidUntilThatIsUndone) {
  const Words ids = import_levels(301);
  ok(create(fixed(Words(ids.begin(), ids.end() - 1)) + kWithSkips));
  // More than one slice of meetings.
  play_by_turns({"amy"}, 270);
  const auto learned = [&] {
    auto levels = stats();
    return std::vector{levels[ids[1]].learned_difficulty(), levels[ids[269]].learned_difficulty(),
                       levels[ids.back()].learned_difficulty()};
  };
  const std::vector<int> before = learned();
  EXPECT_THAT(before, testing::Each(testing::Gt(100)));
  const std::string run = runs().runs(0).id();
  const std::string player = id_of("amy");
  for (const auto& [action, undo, id] :
       {std::tuple("BanPlayer", "UnbanPlayer", player), {"VoidRun", "RestoreRun", run}}) {
    moderate(action, id);
    EXPECT_THAT(learned(), testing::Each(100)) << action;
    moderate(undo, id);
    EXPECT_EQ(learned(), before) << undo;
  }
  moderate("VoidRun", run);
  moderate("BanPlayer", player);
  moderate("UnbanPlayer", player);
  EXPECT_THAT(learned(), testing::Each(100));
  EXPECT_EQ(stats()[ids[1]].skips(), 1);
}

TEST_P(Learning, SkillIsInTheExportAndGoesWithThePlayer) {
  const Words ids = import_levels(6);
  ok(create(fixed(ids) + kWithSkips));
  EXPECT_THAT(export_of("amy").skills(), testing::IsEmpty());
  for (int i = 0; i < 4; ++i) {
    solve("amy");
    make(skip(), "zed");
  }
  const v1::PlayerSkill good = export_of("amy").skills().at(0);
  const v1::PlayerSkill poor = export_of("zed").skills().at(0);
  EXPECT_EQ(std::pair(good.game_name(), good.levels_met()), std::pair(std::string("sums"), 4));
  EXPECT_GT(good.skill(), 500);
  EXPECT_LT(poor.skill(), 300);
  EXPECT_GT(good.uncertainty(), 0);

  moderate("BanPlayer", id_of("zed"));
  stall_learner();
  solve("amy");
  for (const char* name : {"amy", "zed"})
    ok(call<v1::DeletePlayerResponse, v1::DeletePlayerRequest>("PlayerService/DeletePlayer",
                                                               Json::object(), name));
  free_learner();
  wait_until([&] { return query("SELECT count(*) FROM erasures") == "0"; });
  EXPECT_EQ(stats()[ids[0]].players(), 2);
  for (const std::string table : {"skills", "meetings", "distrust"})
    EXPECT_EQ(query("SELECT count(*) FROM " + table), "0") << table;
}

TEST_P(Learning, NoMoveIsRemovedForItsAgeBeforeItIsLearnedFrom) {
  const Words ids = import_levels(2);
  ok(create(fixed(ids) + R"(, "unranked": true)"));
  stall_learner();
  make(wrong());
  make(resign());
  server.clock().advance(72h);
  server.options().service.keep_moves_days = 1;
  restart_server();
  // The learner rests for a second after each failure, which is several rounds of removal.
  const auto failures = [] { return metric("stonecutter_store_failures_total"); };
  const double before = failures();
  wait_until([&] { return failures() >= before + 2; });
  EXPECT_EQ(query("SELECT count(*) FROM moves"), "2");
  free_learner();
  wait_until([&] { return query("SELECT count(*) FROM moves") == "0"; });
  EXPECT_EQ(stats()[ids[0]].tries(), 1);
}

TEST(LearningReplicas, CountEachMoveOnceWhileTheLeaderComesAndGoes) {
  const Postgres database;
  SumsReplica one(database);
  SumsReplica two(database);
  const Words ids = one.import_levels(5);
  ok(one.create(PlaylistCalls::fixed(ids) + R"(, "format": {"tries": 0})"));
  constexpr int kPlayers = 4;
  constexpr int kRounds = 4;
  for (int round = 0; round < kRounds; ++round) {
    all_at_once(kPlayers, [&](int player) {
      PlaylistCalls own;
      own.url = (player % 2 == 0 ? one : two).url;
      for (int i = 0; i < 30; ++i) ok(own.send(PlaylistCalls::wrong(), std::to_string(player)));
      return own.win(std::to_string(player)).progress().turn();
    });
    (round % 2 == 0 ? one : two).restart_server();
  }
  wait_for_learner(std::bind_front(&Postgres::query, &database));
  auto levels = level_stats(two);
  for (std::size_t place = 0; place < kRounds; ++place)
    EXPECT_EQ(counts_of(levels[ids[place]]),
              "4 players, 0 at first, 124 tries, 4 wins, 0 skips, 0 lost");
}

}  // namespace
}  // namespace stonecutter::test
