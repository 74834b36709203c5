#include "rules/run/run.h"

#include <gtest/gtest.h>

#include "rules/run/race_clock.h"
#include "rules/run/window.h"

namespace stonecutter::rules {
namespace {

using enum Event;
using enum Phase;

constexpr int kDifficulty = 139;  // 23 points a try.
constexpr RunState kMidRun{kPlaying, 3, 1, 6, 7, 900};
constexpr RunState kLost{kOver, 0, 1, 6, 7, 900};

RunState after(RunState state, Event event, int times) {
  for (int i = 0; i < times; ++i) state = step(Mode::kEndless, state, event, kDifficulty).next;
  return state;
}

void expect_step(const RunState& from, Event event, const RunState& to, int points, bool deals) {
  const Step taken = step(Mode::kEndless, from, event, kDifficulty);
  EXPECT_EQ(taken.next, to);
  EXPECT_EQ(taken.points, points);
  EXPECT_EQ(taken.deals_level, deals);
}

TEST(WarmUp, AMissKeepsTheLevelAndNeverRunsOut) {
  expect_step({}, kMiss, {kWarmUp, 4}, 0, false);
  EXPECT_EQ(after({}, kMiss, 50), (RunState{kWarmUp, 1}));
  EXPECT_FALSE(step(Mode::kEndless, {}, kMiss, 0).run);
}

TEST(WarmUp, ASkipIsFreeAndForgetsTheMisses) {
  EXPECT_FALSE(why_refused(Mode::kEndless, {kWarmUp, 1}, Command::kSkip));
  expect_step({kWarmUp, 1}, kSkip, {}, 0, true);
}

TEST(WarmUp, AWinStartsTheRunAndScoresLessForEachMiss) {
  expect_step({}, kWin, {kPlaying, 5, 0, 1, 1, 115}, 115, true);
  expect_step(after({}, kMiss, 2), kWin, {kPlaying, 5, 0, 1, 1, 69}, 69, true);
  expect_step(after({}, kMiss, 9), kWin, {kPlaying, 5, 0, 1, 1, 23}, 23, true);
}

TEST(WarmUp, HoldsNoRobotAndCannotBeResigned) {
  EXPECT_TRUE(why_refused(Mode::kEndless, {}, Command::kRobot));
  EXPECT_TRUE(why_refused(Mode::kEndless, {}, Command::kResign));
}

TEST(Playing, AMissCostsATryAndTheLastEndsTheRunOnTheSameLevel) {
  expect_step(kMidRun, kMiss, {kPlaying, 2, 1, 6, 7, 900}, 0, false);
  const RunState last_try = after(kMidRun, kMiss, 2);
  expect_step(last_try, kMiss, kLost, 0, false);
  EXPECT_TRUE(step(Mode::kEndless, last_try, kMiss, 0).run.value_or(RunTotals{}).ended);
}

TEST(Playing, ASkipCostsATryAndIsRefusedOnTheLast) {
  EXPECT_FALSE(why_refused(Mode::kEndless, after(kMidRun, kMiss, 1), Command::kSkip));
  expect_step(kMidRun, kSkip, {kPlaying, 2, 1, 6, 7, 900}, 0, true);
  EXPECT_TRUE(why_refused(Mode::kEndless, after(kMidRun, kMiss, 2), Command::kSkip));
}

TEST(Playing, AWinScoresByTheTriesLeftAndRefillsThem) {
  expect_step(kMidRun, kWin, {kPlaying, 5, 1, 7, 8, 969}, 69, true);
  expect_step(kMidRun, kHalfWin, {kPlaying, 5, 1, 7, 8, 934}, 34, true);
}

TEST(Playing, ARobotScoresAsTheNextTryWouldHave) {
  EXPECT_FALSE(why_refused(Mode::kEndless, kMidRun, Command::kRobot));
  expect_step(kMidRun, kRobot, {kPlaying, 5, 0, 6, 8, 969}, 69, true);
  EXPECT_TRUE(why_refused(Mode::kEndless, after(kMidRun, kRobot, 1), Command::kRobot));
}

TEST(Playing, EveryFifthOwnWinEarnsARobot) {
  EXPECT_EQ(after({}, kWin, 4).robots, 0);
  EXPECT_EQ(after({}, kWin, 10).robots, 2);
  const RunState spent = after(after({}, kWin, 5), kRobot, 1);
  EXPECT_EQ(after(spent, kWin, 4).robots, 0);
  EXPECT_EQ(after(spent, kHalfWin, 5).robots, 1);
}

TEST(Playing, ResigningEndsTheRun) {
  EXPECT_FALSE(why_refused(Mode::kEndless, kMidRun, Command::kResign));
  expect_step(kMidRun, kResign, kLost, 0, false);
}

TEST(Playing, TheThousandthLevelEndsTheRunIntoWarmUp) {
  const Step last = step(Mode::kEndless, after({}, kWin, 999), kWin, kDifficulty);
  EXPECT_EQ(last.next, RunState{});
  const RunTotals totals = last.run.value_or(RunTotals{});
  EXPECT_EQ(totals.levels_beaten, 1'000);
  EXPECT_EQ(totals.score, 115'000);
  EXPECT_TRUE(totals.ended);
}

TEST(Over, AMissKeepsTheLevelAndTheLostRunsTotals) {
  expect_step(kLost, kMiss, kLost, 0, false);
  EXPECT_FALSE(step(Mode::kEndless, kLost, kMiss, 0).run);
}

TEST(Over, ASkipAWinOrARobotScoresNothingAndWarmsUp) {
  EXPECT_FALSE(why_refused(Mode::kEndless, kLost, Command::kSkip));
  EXPECT_FALSE(why_refused(Mode::kEndless, kLost, Command::kRobot));
  EXPECT_TRUE(why_refused(Mode::kEndless, kLost, Command::kResign));
  for (const Event event : {kSkip, kWin, kHalfWin, kRobot}) expect_step(kLost, event, {}, 0, true);
}

TEST(Daily, HasNoSkipOrRobotAndFinishesAtTheLossOrTheTenthLevel) {
  const auto daily_after = [](Event event, int times) {
    Step taken{first_state(Mode::kDaily)};
    for (int i = 0; i < times; ++i) taken = step(Mode::kDaily, taken.next, event, kDifficulty);
    return taken;
  };
  EXPECT_EQ(daily_after(kWin, 9).next, (RunState{kPlaying, 5, 0, 9, 9, 1'035}));
  EXPECT_EQ(daily_after(kMiss, 4).next, (RunState{kPlaying, 1}));
  for (const Command command : {Command::kSkip, Command::kRobot})
    EXPECT_TRUE(why_refused(Mode::kDaily, kMidRun, command));
  for (const Step& last : {daily_after(kWin, 10), daily_after(kMiss, 5), daily_after(kResign, 1)}) {
    EXPECT_EQ(last.next.phase, kFinished);
    EXPECT_FALSE(last.deals_level);
    EXPECT_TRUE(last.run.value().ended);
    EXPECT_TRUE(why_refused(Mode::kDaily, last.next, Try{}));
  }
  EXPECT_EQ(daily_after(kWin, 10).points, 115);
}

TEST(Window, WidensAsItRises) {
  EXPECT_EQ(window_after(0), (Window{0, 150}));
  EXPECT_EQ(window_after(10), (Window{120, 450}));
  EXPECT_EQ(window_after(999), (Window{700, 1'000}));
}

TEST(RaceRun, HasUnlimitedTriesNoPointsAndFiveLevels) {
  Step taken{first_state(Mode::kRace)};
  for (int level = 1; level <= kRaceLevels; ++level) {
    for (int i = 0; i < 9; ++i) EXPECT_EQ(step(Mode::kRace, taken.next, kMiss, 0).next, taken.next);
    taken = step(Mode::kRace, taken.next, kHalfWin, kDifficulty);
    EXPECT_EQ(std::tuple(taken.points, taken.next.levels_beaten, taken.deals_level),
              std::tuple(0, level, level < kRaceLevels));
  }
  EXPECT_EQ(taken.next.phase, kFinished);
  EXPECT_EQ(step(Mode::kRace, first_state(Mode::kRace), kResign, 0).next.phase, kFinished);
}

TEST(RaceRun, TimesAShotByItsTicksAndACutByHalfASecond) {
  const Puzzle sky = birds::Level{{{900'000, 800'000}, {1'200'000, 800'000}}};
  // It passes x = -16,000 in its 34th tick.
  const Try backwards = birds::Shot{120, {-5'000, 0}};
  EXPECT_EQ(playing_time(sky, backwards), 154 * 1'000 / 120);
  const Try cuts = shapes::Cuts{{{}, {}, {}}};
  EXPECT_EQ(race_clock_after(100, shapes::Level{}, cuts, false, 9'000), 1'600);
  EXPECT_EQ(race_clock_after(100, shapes::Level{}, cuts, true, 9'000), 9'000);
  EXPECT_EQ(race_clock_after(100, shapes::Level{}, cuts, true, 200), 1'600);
}

}  // namespace
}  // namespace stonecutter::rules
