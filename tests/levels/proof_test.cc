#include "levels/proof.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/birds/levels/solver.h"
#include "games/birds/levels/sweep.h"
#include "levels/play/simulated_player.h"
#include "support/built_in_tools.h"

namespace stonecutter::levels {
namespace {

using birds::Shot;
using shapes::Cuts;
using shapes::Polygon;
using testing::HasSubstr;

rules::Puzzle tidied(rules::Puzzle puzzle) {
  EXPECT_FALSE(rules::tidy(puzzle));
  return puzzle;
}

rules::Puzzle perched(std::initializer_list<rules::Vec> places) {
  birds::BirdsPuzzle level;
  for (const auto [x, y] : places) level.birds.push_back({1'000 * x, 1'000 * y});
  return tidied(level);
}

rules::Puzzle carving(Polygon start, Polygon goal, bool rotate = false, bool scale = false) {
  for (Polygon* polygon : {&start, &goal}) {
    for (rules::Vec& vertex : *polygon) vertex = vertex * 1'000;
  }
  return tidied(shapes::ShapesPuzzle{start, goal, 0, rotate, scale});
}

Polygon box(rules::Int width, rules::Int height) {
  return {{0, 0}, {width, 0}, {width, height}, {0, height}};
}
using test::tools_of;

auto solve(const Draft& draft) { return levels::solve(tools_of(draft.puzzle), draft); }
auto prove(const Draft& draft) { return levels::prove(tools_of(draft.puzzle), draft); }

Rating rate(const Solution& solution, Random random) {
  return levels::rate(solution, *tools_of(solution.puzzle).player_view(solution.puzzle), random);
}

rules::Int par_of(const Draft& draft) { return rules::par_of(solve(draft).value().puzzle); }

rules::Puzzle side_by_side() { return perched({{200, 480}, {200, 570}}); }
rules::Puzzle in_the_corners() {
  return perched({{40, 860}, {1'560, 860}, {1'560, 40}, {450, 40}, {40, 450}});
}

TEST(BirdsSolver, BruteForceFindsWinsWhereThereAreAny) {
  const auto level = side_by_side().value.as<birds::BirdsPuzzle>();
  const auto wins = birds::brute_force(level, 200, 6);
  ASSERT_FALSE(wins.empty());
  for (const Shot& shot : wins) EXPECT_TRUE(judge(level, shot, false).won);
  EXPECT_TRUE(birds::brute_force(in_the_corners().value.as<birds::BirdsPuzzle>(), 200, 6).empty());
}

TEST(BirdsSolver, BruteForceFindsTheSameWinsAsSingleTicks) {
  std::size_t wins = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const auto draft = birds::Room::tools().draft(static_cast<int>(seed) * 15, random);
    if (!draft) continue;
    const auto& level = draft->puzzle.value.as<birds::BirdsPuzzle>();
    const auto plain = birds::sweep(300, SIZE_MAX, [&](const Shot& shot) {
      birds::Flight flight(level, shot);
      while (!flight.landed()) flight.step();
      return flight.won();
    });
    ASSERT_EQ(birds::brute_force(level, 300, SIZE_MAX), plain) << "seed " << seed;
    wins += plain.size();
  }
  EXPECT_GT(wins, 500);
}

TEST(BirdsSolver, AMissIsExactBelowItsCeilingAndNeverWronglyBelowIt) {
  const rules::Puzzle puzzle = perched({{600, 600}, {750, 640}, {900, 560}});
  const auto view = tools_of(puzzle).player_view(puzzle);
  Random random(5);
  int spared = 0;
  for (int i = 0; i < 2'000; ++i) {
    const Plan plan = view->guess(random);
    const double ceiling = random.uniform(0, 4);
    const double exact = view->miss(plan);
    const double quick = view->miss_below(plan, ceiling);
    ASSERT_EQ(std::min(quick, ceiling), std::min(exact, ceiling));
    spared += quick != exact ? 1 : 0;
  }
  EXPECT_GT(spared, 200);
}

TEST(BirdsSolver, TrialAndErrorSaturatesWhenItFindsNothing) {
  for (const bool solvable : {true, false}) {
    const rules::Puzzle puzzle = solvable ? side_by_side() : in_the_corners();
    const SolverRun run = run_solver(puzzle, *tools_of(puzzle).player_view(puzzle), Random(1));
    EXPECT_EQ(run.win.has_value(), solvable);
    EXPECT_EQ(run.effort == kSolverBudget, !solvable);
  }
}

TEST(BirdsSolver, AGivenSolutionIsReplayedNotTrusted) {
  const Shot wide{0, {-5'000, 0}};
  EXPECT_THAT(solve({in_the_corners(), wide}).error(), HasSubstr("no winning shot found"));
  for (const rules::Try& hint : {rules::Try(wide), rules::Try(Shot{0, {1 << 30, 1 << 30}})}) {
    EXPECT_TRUE(rules::judge(side_by_side(), solve({side_by_side(), hint}).value().win, false).won);
  }
}

TEST(ShapesSolver, ShortensAWinAndSetsTheParByIt) {
  const Cuts nibbles{
      {{{15'000, 0}, {15'000, 1}}, {{12'500, 0}, {12'500, 1}}, {{10'000, 0}, {10'000, 1}}}};
  const rules::Puzzle puzzle = carving(box(40, 30), box(25, 30));
  ASSERT_TRUE(rules::judge(puzzle, nibbles, false).won);
  EXPECT_EQ(par_of({puzzle, nibbles}), 1);
}

TEST(ShapesSolver, SearchesOverRotationAndScale) {
  EXPECT_EQ(par_of({carving(box(40, 30), box(30, 24))}), 2);
  EXPECT_EQ(par_of({carving(box(40, 30), box(30, 24), true)}), 1);
  EXPECT_EQ(par_of({carving(box(40, 30), box(15, 20), true, true)}), 0);
}

TEST(ShapesSolver, WhittlesDownToAGoalThatNoSingleCutWouldKeep) {
  EXPECT_GE(par_of({carving(box(40, 40), {{0, 0}, {14, 0}, {7, 12}})}), 4);
}

TEST(ShapesSolver, GivesUpOnAGoalLargerThanTheStart) {
  EXPECT_THAT(solve({carving(box(20, 20), box(40, 40))}).error(),
              HasSubstr("no winning cuts found"));
}

TEST(Proof, RefusesALevelThatIsWonWithNoCut) {
  EXPECT_THAT(prove({carving(box(40, 30), box(30, 40), true)}).error(),
              HasSubstr("won with no cut"));
}

TEST(Rating, IsRepeatableAndGrowsWithWhatTheLevelAsks) {
  const Rating near = prove({side_by_side()}).value().rating;
  const Rating far = prove({perched({{700, 700}, {1'300, 300}, {1'000, 780}})}).value().rating;
  EXPECT_EQ(prove({side_by_side()}).value().rating.difficulty, near.difficulty);
  EXPECT_EQ(grade_of(near.difficulty), Grade::kEasy);
  EXPECT_GT(near.first_try_chance, 0.5);
  EXPECT_GT(far.difficulty, near.difficulty + 200);
  EXPECT_LT(far.first_try_chance, near.first_try_chance);
  EXPECT_LT(far.aim_tolerance, near.aim_tolerance);
  EXPECT_GT(far.solver_effort, near.solver_effort);
}

TEST(Rating, Is1000WhenMostSolverRunsSaturateOrTheWinIsPixelExact) {
  const Rating saturated = rate({in_the_corners(), Shot{}}, Random(1));
  EXPECT_EQ(saturated.difficulty, 1'000);
  EXPECT_EQ(saturated.solver_effort, kSolverBudget);
  EXPECT_EQ(rate({side_by_side(), Shot{}, 0, true}, Random(1)).difficulty, 1'000);
}

TEST(SimulatedPlayers, MakeOnlyLegalTriesAndBetterOnesNeedFewer) {
  for (const rules::Puzzle& puzzle : {perched({{600, 600}, {850, 640}}),
                                      solve({carving(box(40, 30), box(30, 22))}).value().puzzle}) {
    const auto view = tools_of(puzzle).player_view(puzzle);
    std::vector<int> totals;
    for (const Skill& skill : kSkills) {
      int& total = totals.emplace_back();
      for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const rules::Try attempt = SimulatedPlayer(*view, skill, Random(seed)).next_try();
        ASSERT_FALSE(rules::check(puzzle, attempt) || rules::check_in_run(puzzle, attempt));
        total += tries_to_win(SimulatedPlayer(*view, skill, Random(seed)), puzzle, 20);
      }
    }
    EXPECT_GT(totals[0], totals[1]);
    EXPECT_GT(totals[1], totals[2]);
  }
}

}  // namespace
}  // namespace stonecutter::levels
