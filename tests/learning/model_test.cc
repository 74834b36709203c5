#include <gtest/gtest.h>

#include "bench/learning/crowd.h"

namespace stonecutter::learning {
namespace {

using bench::Crowd;
using bench::Memory;
using rules::Event;

// Levels that are all rated 500. The first is the one under test.
class LearnedLevels : public testing::Test {
 protected:
  LearnedLevels() { memory.levels.assign(1'000, {500}); }

  [[nodiscard]] int learned(std::size_t level = 0) const {
    return figure_of(memory.estimate(level)).value;
  }

  // One who has won and failed so many other levels, by turns.
  Memory::Player regular(std::size_t levels = 10) {
    Memory::Player player;
    for (std::size_t level = 1; level <= levels; ++level)
      memory.learn(player, level, {(level + regulars) % 2 == 0 ? Event::kWin : Event::kMiss});
    ++regulars;
    return player;
  }

  // What 20 regulars make of the level, on a new server.
  int after(const Move& move) {
    memory = {.levels = {1'000, {500}}};
    for (int i = 0; i < 20; ++i) {
      Memory::Player player = regular();
      memory.learn(player, 0, move);
    }
    return learned();
  }

  Memory memory;
  std::size_t regulars = 0;
};

TEST(Curve, IsTheRatingUntilSomeoneHasPlayed) {
  for (int rated = 0; rated <= rules::kMaxDifficulty; ++rated)
    ASSERT_EQ(figure_of(estimate_of({}, rated, Curve({}))).value, rated);
}

TEST(Curve, LearnsThatRatingsAreBackwardsAndHowFarLevelsLieFromIt) {
  CurveSums sums;
  for (int rated = 0; rated <= 1'000; ++rated)
    sums.add(rated, {100, 100 * ((rated % 2 == 0 ? 0.5 : -0.5) - log_odds_of(rated))}, 1);
  const Curve curve(sums);
  EXPECT_NEAR(figure_of(curve.at(200)).value, 800, 10);
  EXPECT_NEAR(figure_of(curve.at(900)).value, 100, 10);
  EXPECT_NEAR(curve.at(500).variance, 0.25, 0.05);
}

TEST_F(LearnedLevels, AnythingButAWinIsAFailureAndAnImperfectWinIsPartlyOne) {
  for (const Event event : {Event::kMiss, Event::kSkip, Event::kResign, Event::kRobot})
    EXPECT_GT(after({event}), 850);
  EXPECT_NEAR(after({Event::kWin, 70}), 510, 60);
  EXPECT_LT(after({Event::kWin}), 150);
  EXPECT_LT(figure_of(memory.estimate(0)).uncertainty,
            figure_of(memory.estimate(999)).uncertainty / 2);
}

TEST_F(LearnedLevels, ResultsWithoutAssistAreAllowedFor) {
  EXPECT_GT(after({Event::kWin, 70}),
            after({.event = Event::kWin, .percent = 70, .handicap = 1}) + 150);
}

TEST_F(LearnedLevels, OnlyAFirstMoveCounts) {
  Memory::Player player = regular();
  memory.learn(player, 0, {Event::kMiss});
  const auto first = std::pair(memory.estimate(0), player.state.skill);
  for (int i = 0; i < 50; ++i) memory.learn(player, 0, {i % 3 == 0 ? Event::kMiss : Event::kWin});
  EXPECT_EQ(std::pair(memory.estimate(0), player.state.skill), first);
}

TEST_F(LearnedLevels, AnyNumberOfFreshGuestsMoveALevelByAHundredAtMostAndNoOther) {
  for (int i = 0; i < 5'000; ++i) {
    Memory::Player guest;
    // Skipping does not make a regular.
    for (std::size_t level = 8; level-- > 0;) memory.learn(guest, level, {Event::kSkip});
  }
  EXPECT_GT(learned(), 520);
  EXPECT_LE(learned(), 600);
  EXPECT_EQ(learned(999), 500);
}

TEST_F(LearnedLevels, AFloodAndAPlayerWhoNeverFailsMoveNothing) {
  Memory::Player flood = regular(300);
  Memory::Player winner;
  for (std::size_t level = 1; level <= 15; ++level) memory.learn(winner, level, {Event::kWin});
  const Estimate before = memory.estimate(0);
  for (Memory::Player* player : {&flood, &winner}) memory.learn(*player, 0, {Event::kMiss});
  EXPECT_EQ(memory.estimate(0), before);
  memory.learn(flood, 999, {.event = Event::kMiss, .day = 1});
  EXPECT_GT(learned(999), learned(998));
}

TEST_F(LearnedLevels, WhatADistrustedPlayerDidIsTakenBackAndCanBeGivenAgain) {
  std::vector<Memory::Player> gang(20);
  for (Memory::Player& player : gang) memory.learn(player = regular(), 0, {Event::kMiss});
  const int thrown = learned();
  for (Memory::Player& player : gang) memory.set_trusted(player, false);
  memory.learn(gang[0], 999, {Event::kMiss});
  for (const std::size_t level : {0UL, 1UL, 999UL}) EXPECT_EQ(learned(level), 500);
  EXPECT_NEAR(memory.estimate(0).variance, Curve({}).at(500).variance, 1e-9);
  for (Memory::Player& player : gang) memory.set_trusted(player, true);
  EXPECT_NEAR(learned(), thrown, 2);
  EXPECT_GT(learned(999), learned(998));
}

constexpr Crowd::Setup kSmallCrowd{.levels = 600, .players = 300};

TEST(AdaptiveCrowd, FindsTheTruthKeepsEveryoneNearTheChanceAndDoesNotDrift) {
  Crowd crowd(kSmallCrowd);
  crowd.play(30);
  EXPECT_LT(crowd.rated_agreement(), 0.6);
  EXPECT_GT(crowd.learned_agreement(), 0.9);
  for (const std::size_t third : {0UL, 2UL})
    EXPECT_NEAR(crowd.win_share(third), Crowd::kWinChance, 0.07);
  const double spread = crowd.spread();
  crowd.play(90);
  EXPECT_NEAR(crowd.spread() / spread, 1, 0.05);
}

TEST(AdaptiveCrowd, TeachesItByWinsAndSkipsAlone) {
  Crowd::Setup setup = kSmallCrowd;
  setup.game = Crowd::Game::kWinOrSkip;
  Crowd crowd(setup);
  crowd.play(30);
  EXPECT_GT(crowd.learned_agreement(), 0.8);
}

}  // namespace
}  // namespace stonecutter::learning
