#include "levels/generate.h"

#include <set>

#include <gtest/gtest.h>

#include "levels/parallel.h"
#include "support/built_in_tools.h"

namespace stonecutter::levels {
namespace {

class Generate : public testing::TestWithParam<const LevelTools*> {};
INSTANTIATE_TEST_SUITE_P(For, Generate, testing::ValuesIn(test::built_in_tools()),
                         [](const auto& tools) { return tools.param->game->name(); });

bool anything(int /*difficulty*/) { return true; }

void expect_fit(const ProvedLevel& level) {
  rules::Puzzle tidied = level.puzzle;
  ASSERT_FALSE(rules::tidy(tidied));
  EXPECT_EQ(tidied, level.puzzle);
  ASSERT_FALSE(rules::check(level.puzzle, level.solution));
  const rules::Verdict verdict = rules::judge(level.puzzle, level.solution, false);
  EXPECT_TRUE(verdict.won);
  EXPECT_EQ(verdict.percent, 100);
  EXPECT_TRUE(rules::Window().holds(level.rating.difficulty));
  if (level.puzzle.game == &birds::game()) {
    birds::Flight plain(level.puzzle.value.as<birds::BirdsPuzzle>(),
                        level.solution.as<birds::Shot>());
    while (!plain.landed()) plain.step();
    EXPECT_TRUE(plain.won());
  } else {
    EXPECT_FALSE(rules::judge(level.puzzle, shapes::Cuts{}, false).won);
  }
}

TEST_P(Generate, EveryLevelIsValidAndItsSolutionWins) {
  std::vector<std::optional<ProvedLevel>> made(200);
  parallel_for(made.size(), 0, [&](std::size_t i) {
    made[i] = generate_one(*GetParam(), static_cast<int>(5 * i), anything, Random(i));
  });
  std::set<std::string> distinct;
  std::erase_if(made, [](const auto& level) { return !level; });
  for (const auto& level : made) {
    expect_fit(*level);
    distinct.insert(rules::canonical_bytes(level->puzzle));
  }
  EXPECT_GE(made.size(), 40);
  EXPECT_EQ(distinct.size(), made.size());
}

TEST_P(Generate, SpreadsLevelsEvenlyOverTheRange) {
  std::size_t reported = 0;
  const auto levels = generate({GetParam(), 12, {100, 399}, 7}, [&](std::size_t made) {
                        reported += made;
                      }).value();
  ASSERT_EQ(levels.size(), 12);
  EXPECT_EQ(reported, 12);
  for (std::size_t i = 0; i < levels.size(); ++i)
    EXPECT_EQ(levels[i].rating.difficulty / 50, 2 + (i / 2));
}

TEST_P(Generate, ASeedGivesTheSameLevelsOnAnyNumberOfThreads) {
  const auto fingerprint = [&](std::uint64_t seed, unsigned threads) {
    std::string all;
    const auto levels = generate({GetParam(), 6, {0, 299}, seed, threads}).value();
    for (const ProvedLevel& level : levels)
      all += rules::canonical_bytes(level.puzzle) + std::to_string(level.rating.difficulty);
    return all;
  };
  EXPECT_EQ(fingerprint(3, 1), fingerprint(3, 5));
  EXPECT_NE(fingerprint(3, 1), fingerprint(4, 1));
}

TEST_P(Generate, TheSolverWinsThemAgainWithoutTheirSolutions) {
  const auto levels = generate({GetParam(), 8, {200, 599}, 11}).value();
  for (const ProvedLevel& level : levels) {
    const auto again = solve(*GetParam(), {level.puzzle});
    ASSERT_TRUE(again) << again.error();
    EXPECT_TRUE(rules::judge(level.puzzle, again->win, false).won);
  }
}

TEST(Generated, ABirdsLevelWithItsSolutionIsNeverPixelExactOnASecondLook) {
  const auto levels = generate({&birds::Room::tools(), 60, {450, 699}, 13}).value();
  for (const ProvedLevel& level : levels)
    EXPECT_FALSE(
        solve(birds::Room::tools(), {level.puzzle, level.solution}, 1).value().pixel_exact);
}

TEST(GenerateOne, DropsMostLevelsThatAreNotWantedAndRatesTheRestAsEver) {
  constexpr rules::Window kWanted{500, 1'000};
  int wanted = 0;
  int wanted_kept = 0;
  int far_off = 0;
  int far_off_kept = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const auto any = generate_one(birds::Room::tools(), 500, anything, Random(seed));
    const auto chosen = generate_one(
        birds::Room::tools(), 500, [&](int own) { return kWanted.holds(own); }, Random(seed));
    if (!any) continue;
    if (chosen) ASSERT_EQ(chosen->rating.difficulty, any->rating.difficulty);
    if (kWanted.holds(any->rating.difficulty)) {
      ++wanted;
      wanted_kept += chosen ? 1 : 0;
    } else if (any->rating.difficulty < 300) {
      ++far_off;
      far_off_kept += chosen ? 1 : 0;
    }
  }
  EXPECT_GT(3 * wanted_kept, 2 * wanted);
  EXPECT_LT(5 * far_off_kept, far_off);
}

TEST(ParallelFor, RethrowsTheFailureOfTheLowestIndex) {
  try {
    parallel_for(100, 4, [](std::size_t i) {
      if (i >= 40) throw std::runtime_error(std::to_string(i));
    });
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "40");
  }
}

}  // namespace
}  // namespace stonecutter::levels
