#include "learning/learning_server.h"

namespace stonecutter::test {
namespace {

class LearnedDealing : public LearningServer {};
RUN_ON_BOTH_STORES(LearnedDealing);

TEST_P(LearnedDealing, AnAdaptivePlaylistIsUnrankedAndHasAChanceWithinBounds) {
  for (const std::string chance : {"0", "0.04", "1", "60", "\"NaN\""}) {
    EXPECT_EQ(refusal(create(R"("adaptive": {"winChance": )" + chance + "}")),
              invalid("playlist.adaptive.winChance"));
  }
  const v1::Playlist made = ok(create(R"("adaptive": {})")).playlist();
  EXPECT_EQ(std::tuple(made.adaptive().win_chance(), made.unranked(), made.board()),
            std::tuple(0.6, true, ""));
  EXPECT_FALSE(ok(create(R"("adaptive": {"winChance": 0.6})")).created());
  EXPECT_EQ(refusal(update(R"("adaptive": {"winChance": 0.7})")),
            frozen("playlist.adaptive.winChance"));
  EXPECT_EQ(refusal(preview()), invalid("name"));
  EXPECT_EQ(refusal(look()), "CODE_UNAVAILABLE CATALOGUE_EMPTY");
  const std::string only = import_levels(1).back();
  EXPECT_EQ(progress().level().id(), only);
}

TEST_P(LearnedDealing, AnAdaptivePlaylistFollowsEachPlayersSkill) {
  for (int difficulty = 1; difficulty <= 1'000; difficulty += 25) import_levels(4, {}, difficulty);
  ok(create(R"("adaptive": {"winChance": 0.8}, "format": {"tries": 0, "skips": true})"));
  EXPECT_NEAR(progress("amy").level().difficulty(), 130, 50);
  // It does not wait for the learner.
  query("ALTER TABLE learner RENAME TO away");
  for (int i = 0; i < 8; ++i) {
    solve("amy");
    make(skip(), "zed");
  }
  const auto expect_apart = [&] {
    EXPECT_GT(progress("amy").level().difficulty(), 250);
    EXPECT_LT(progress("zed").level().difficulty(), 60);
  };
  expect_apart();

  query("ALTER TABLE away RENAME TO learner");
  catch_up();
  restart_server();
  solve("amy");
  make(skip(), "zed");
  expect_apart();
}

TEST_P(LearnedDealing, AWindowMayGoByTheLearnedDifficultyWhileThePriceStaysFrozen) {
  const Words ids = import_levels(8);
  const std::string dear = import_levels(1, {}, 400).back();
  const std::string window =
      R"("low": {"start": 700, "step": 0}, "high": {"start": 1000, "step": 0})";
  EXPECT_EQ(refusal(create(R"("window": {)" + window + "}")), invalid("playlist.window"));
  ok(create(R"("window": {"learned": true, )" + window + "}"));
  EXPECT_EQ(progress().level().id(), dear);

  // The last of the eight turns out to be the hardest.
  playlist = "trial";
  ok(create(R"("name": "trial", "format": {"skips": true}, )" + fixed(ids)));
  for (int number = 0; number < 12; ++number) {
    const std::string name = "tester " + std::to_string(number);
    for (int place = 0; place < 7; ++place) solve(name);
    make(skip(), name);
  }
  ASSERT_GT(stats()[ids.back()].learned_difficulty(), 700);
  playlist = "cup";
  int guests = 0;
  const auto dealt = [&] { return progress(std::to_string(++guests)).level().id(); };
  wait_until([&] { return dealt() == ids.back(); });
  EXPECT_EQ(solve(std::to_string(guests)).score(), 5 * (10 + 10));

  ok(call<v1::RetireLevelsResponse, v1::RetireLevelsRequest>("AdminService/RetireLevels",
                                                             {{"ids", {ids.back()}}}));
  EXPECT_EQ(dealt(), dear);
}

}  // namespace
}  // namespace stonecutter::test
