#include "rules/run/run.h"

#include <gtest/gtest.h>

#include "games/birds/rules/game.h"
#include "games/shapes/rules/game.h"
#include "rules/run/mode.h"
#include "rules/run/race_clock.h"
#include "rules/run/window.h"

namespace stonecutter::rules {
namespace {

using enum Event;
using enum Phase;

constexpr int kDifficulty = 139;  // 23 points a try.
constexpr RunState kMidRun{kPlaying, 3, 1, 6, 7, 900};
constexpr RunState kLost{kOver, 0, 1, 6, 7, 900};

RunState after(RunState state, Event event, int times, int percent = 100) {
  for (int i = 0; i < times; ++i)
    state = step(kEndlessFormat, state, event, kDifficulty, percent).next;
  return state;
}

void expect_step(const RunState& from, Event event, const RunState& to, int points, bool deals,
                 int percent = 100) {
  const Step taken = step(kEndlessFormat, from, event, kDifficulty, percent);
  EXPECT_EQ(taken.next, to);
  EXPECT_EQ(taken.points, points);
  EXPECT_EQ(taken.deals_level, deals);
}

TEST(WarmUp, AMissKeepsTheLevelAndNeverRunsOut) {
  expect_step({}, kMiss, {kWarmUp, 4}, 0, false);
  EXPECT_EQ(after({}, kMiss, 50), (RunState{kWarmUp, 1}));
  EXPECT_FALSE(step(kEndlessFormat, {}, kMiss, 0).run);
}

TEST(WarmUp, ASkipIsFreeAndForgetsTheMisses) {
  EXPECT_FALSE(why_refused(kEndlessFormat, {kWarmUp, 1}, Command::kSkip));
  expect_step({kWarmUp, 1}, kSkip, {}, 0, true);
}

TEST(WarmUp, AWinStartsTheRunAndScoresLessForEachMiss) {
  expect_step({}, kWin, {kPlaying, 5, 0, 1, 1, 115}, 115, true);
  expect_step(after({}, kMiss, 2), kWin, {kPlaying, 5, 0, 1, 1, 69}, 69, true);
  expect_step(after({}, kMiss, 9), kWin, {kPlaying, 5, 0, 1, 1, 23}, 23, true);
}

TEST(WarmUp, HoldsNoRobotAndCannotBeResigned) {
  EXPECT_TRUE(why_refused(kEndlessFormat, {}, Command::kRobot));
  EXPECT_TRUE(why_refused(kEndlessFormat, {}, Command::kResign));
}

TEST(Playing, AMissCostsATryAndTheLastEndsTheRunOnTheSameLevel) {
  expect_step(kMidRun, kMiss, {kPlaying, 2, 1, 6, 7, 900}, 0, false);
  const RunState last_try = after(kMidRun, kMiss, 2);
  expect_step(last_try, kMiss, kLost, 0, false);
  EXPECT_TRUE(step(kEndlessFormat, last_try, kMiss, 0).run.value_or(RunTotals{}).ended);
}

TEST(Playing, ASkipCostsATryAndIsRefusedOnTheLast) {
  EXPECT_FALSE(why_refused(kEndlessFormat, after(kMidRun, kMiss, 1), Command::kSkip));
  expect_step(kMidRun, kSkip, {kPlaying, 2, 1, 6, 7, 900}, 0, true);
  EXPECT_TRUE(why_refused(kEndlessFormat, after(kMidRun, kMiss, 2), Command::kSkip));
}

TEST(Playing, AWinScoresByTheTriesLeftAndRefillsThem) {
  expect_step(kMidRun, kWin, {kPlaying, 5, 1, 7, 8, 969}, 69, true);
  expect_step(kMidRun, kWin, {kPlaying, 5, 1, 7, 8, 934}, 34, true, 50);
}

TEST(Playing, ARobotScoresAsTheNextTryWouldHave) {
  EXPECT_FALSE(why_refused(kEndlessFormat, kMidRun, Command::kRobot));
  expect_step(kMidRun, kRobot, {kPlaying, 5, 0, 6, 8, 969}, 69, true);
  EXPECT_TRUE(why_refused(kEndlessFormat, after(kMidRun, kRobot, 1), Command::kRobot));
}

TEST(Playing, EveryFifthOwnWinEarnsARobot) {
  EXPECT_EQ(after({}, kWin, 4).robots, 0);
  EXPECT_EQ(after({}, kWin, 10).robots, 2);
  const RunState spent = after(after({}, kWin, 5), kRobot, 1);
  EXPECT_EQ(after(spent, kWin, 4).robots, 0);
  EXPECT_EQ(after(spent, kWin, 5, 50).robots, 1);
}

TEST(Playing, ResigningEndsTheRun) {
  EXPECT_FALSE(why_refused(kEndlessFormat, kMidRun, Command::kResign));
  expect_step(kMidRun, kResign, kLost, 0, false);
}

TEST(Playing, TheThousandthLevelEndsTheRunIntoWarmUp) {
  const Step last = step(kEndlessFormat, after({}, kWin, 999), kWin, kDifficulty);
  EXPECT_EQ(last.next, RunState{});
  const RunTotals totals = last.run.value_or(RunTotals{});
  EXPECT_EQ(totals.levels_beaten, 1'000);
  EXPECT_EQ(totals.score, 115'000);
  EXPECT_TRUE(totals.ended);
}

TEST(Over, AMissKeepsTheLevelAndTheLostRunsTotals) {
  expect_step(kLost, kMiss, kLost, 0, false);
  EXPECT_FALSE(step(kEndlessFormat, kLost, kMiss, 0).run);
}

TEST(Over, ASkipAWinOrARobotScoresNothingAndWarmsUp) {
  EXPECT_FALSE(why_refused(kEndlessFormat, kLost, Command::kSkip));
  EXPECT_FALSE(why_refused(kEndlessFormat, kLost, Command::kRobot));
  EXPECT_TRUE(why_refused(kEndlessFormat, kLost, Command::kResign));
  for (const Event event : {kSkip, kWin, kRobot}) expect_step(kLost, event, {}, 0, true);
  expect_step(kLost, kWin, {}, 0, true, 50);
}

TEST(Daily, HasNoSkipOrRobotAndFinishesAtTheLossOrTheTenthLevel) {
  const auto daily_after = [](Event event, int times) {
    Step taken{first_state(kDailyFormat)};
    for (int i = 0; i < times; ++i) taken = step(kDailyFormat, taken.next, event, kDifficulty);
    return taken;
  };
  EXPECT_EQ(daily_after(kWin, 9).next, (RunState{kPlaying, 5, 0, 9, 9, 1'035}));
  EXPECT_EQ(daily_after(kMiss, 4).next, (RunState{kPlaying, 1}));
  for (const Command command : {Command::kSkip, Command::kRobot})
    EXPECT_TRUE(why_refused(kDailyFormat, kMidRun, command));
  for (const Step& last : {daily_after(kWin, 10), daily_after(kMiss, 5), daily_after(kResign, 1)}) {
    EXPECT_EQ(last.next.phase, kFinished);
    EXPECT_FALSE(last.deals_level);
    EXPECT_TRUE(last.run.value().ended);
    EXPECT_TRUE(why_refused(kDailyFormat, last.next, Try{}));
  }
  EXPECT_EQ(daily_after(kWin, 10).points, 115);
}

TEST(Window, WidensAsItRises) {
  EXPECT_EQ(window_after(0), (Window{0, 150}));
  EXPECT_EQ(window_after(10), (Window{120, 450}));
  EXPECT_EQ(window_after(999), (Window{700, 1'000}));
}

TEST(RaceRun, HasUnlimitedTriesNoPointsAndFiveLevels) {
  Step taken{first_state(kRaceFormat)};
  for (int level = 1; level <= kRaceFormat.levels; ++level) {
    for (int i = 0; i < 9; ++i) EXPECT_EQ(step(kRaceFormat, taken.next, kMiss, 0).next, taken.next);
    taken = step(kRaceFormat, taken.next, kWin, kDifficulty, 50);
    EXPECT_EQ(std::tuple(taken.points, taken.next.levels_beaten, taken.deals_level),
              std::tuple(0, level, level < kRaceFormat.levels));
  }
  EXPECT_EQ(taken.next.phase, kFinished);
  EXPECT_EQ(step(kRaceFormat, first_state(kRaceFormat), kResign, 0).next.phase, kFinished);
}

TEST(RaceRun, TimesAShotByItsTicksAndACutByHalfASecond) {
  const Puzzle sky = birds::BirdsPuzzle{{{900'000, 800'000}, {1'200'000, 800'000}}};
  // It passes x = -16,000 in its 34th tick.
  const Try backwards = birds::Shot{120, {-5'000, 0}};
  EXPECT_EQ(playing_time(sky, judge(sky, backwards, false)), 154 * 1'000 / 120);
  const shapes::Polygon square{{0, 0}, {9'000, 0}, {9'000, 9'000}, {0, 9'000}};
  Puzzle stone = shapes::ShapesPuzzle{square, square};
  ASSERT_FALSE(tidy(stone));
  const shapes::Line wide{{20'000, 0}, {20'000, 1}};
  Verdict verdict = judge(stone, shapes::Cuts{{wide, wide, wide}}, false);
  verdict.won = false;
  EXPECT_EQ(race_clock_after(100, stone, verdict, 9'000), 1'600);
  verdict.won = true;
  EXPECT_EQ(race_clock_after(100, stone, verdict, 9'000), 9'000);
  EXPECT_EQ(race_clock_after(100, stone, verdict, 200), 1'600);
}

TEST(OwnFormat, SetsTheTriesThePointsAndTheEnd) {
  constexpr Format kFormat{.levels = 2, .tries = 3, .skips = true, .base_points = 100};
  const Step missed = step(kFormat, first_state(kFormat), kMiss, kDifficulty);
  const Step won = step(kFormat, missed.next, kWin, kDifficulty, 75);
  EXPECT_EQ(won.next, (RunState{kPlaying, 3, 0, 1, 1, 113 * 2 * 75 / 100}));
  EXPECT_FALSE(why_refused(kFormat, won.next, Command::kSkip));
  EXPECT_EQ(why_refused(kFormat, won.next, Command::kRobot), "this mode has no robots");
  EXPECT_EQ(step(kFormat, won.next, kWin, kDifficulty).next.phase, kFinished);
}

TEST(PlaylistRun, EndsWithItsLastMoveHoweverManyTriesItHas) {
  constexpr Format kFormat{.levels = 1'000, .tries = 0, .skips = true, .most_moves = 4};
  RunState state = first_state(kFormat);
  for (const Event event : {kMiss, kSkip, kWin}) state = step(kFormat, state, event, 0).next;
  EXPECT_EQ(std::pair(state.phase, state.score), std::pair(kPlaying, 50));
  const Step last = step(kFormat, state, kWin, 0);
  EXPECT_EQ(std::tuple(last.next.phase, last.points, last.deals_level, last.run->ended),
            std::tuple(kFinished, 50, false, true));
}

TEST(PlaylistRun, ASkipPassesALevelOfAListEvenAtTheLastTry) {
  constexpr Format kFormat{.levels = 2, .list = true, .tries = 2, .skips = true, .runs = 2};
  RunState state = step(kFormat, first_state(kFormat), kMiss, 0).next;
  EXPECT_FALSE(why_refused(kFormat, state, Command::kSkip));
  state = step(kFormat, state, kSkip, 0).next;
  EXPECT_EQ(std::tuple(state.place(), state.levels_beaten, state.tries), std::tuple(1, 0, 2));
  state = step(kFormat, state, kSkip, 0).next;
  EXPECT_EQ(state.phase, kFinished);
  EXPECT_FALSE(why_refused(kFormat, state, Command::kRestart));
  const Step again = step(kFormat, state, kRestart, 0);
  EXPECT_TRUE(again.deals_level && !again.run);
  EXPECT_TRUE(why_refused(kFormat, step(kFormat, again.next, kResign, 0).next, Command::kRestart));
}

}  // namespace
}  // namespace stonecutter::rules
