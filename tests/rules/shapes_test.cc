#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/shapes/rules/plain_grid.h"
#include "rules/game.h"
#include "support/dice.h"
#include "support/geos.h"

namespace stonecutter::shapes {
namespace {

using testing::HasSubstr;

Polygon box(Int x, Int y) { return {{-x, -y}, {x, -y}, {x, y}, {-x, y}}; }
Line upright_at(Int x) { return {{x, 0}, {x, 1}}; }
std::string fault_of(Polygon polygon) { return tidy(polygon).value_or(Fault{}).problem; }

std::string fault_of(const ShapesPuzzle& level, const Try& attempt) {
  return rules::check(level, attempt).value_or(Fault{}).field;
}

TEST(ShapesLevel, IsTidiedRatherThanRefused) {
  constexpr Int kFar = std::numeric_limits<int>::max() - 6'000;
  Polygon given{{6'000, 0}, {3'000, 0}, {0, 0}, {0, 4'000}, {0, 4'000}, {6'000, 4'000}, {6'000, 0}};
  move_origin_to({-kFar, kFar}, given);
  ASSERT_FALSE(tidy(given));
  EXPECT_EQ(given, box(3'000, 2'000));
}

TEST(ShapesLevel, TidyingTwiceChangesNothing) {
  Polygon half_way{{0, 0}, {4'001, 0}, {4'001, 4'001}, {0, 4'001}};
  ASSERT_FALSE(tidy(half_way));
  EXPECT_EQ(half_way.front(), (Vec{-2'001, -2'001}));
  test::Dice dice(7);
  for (int i = 0; i < 2'000; ++i) {
    const Polygon once = i == 0 ? half_way : dice.polygon();
    Polygon twice = once;
    ASSERT_FALSE(tidy(twice));
    ASSERT_EQ(twice, once);
  }
}

TEST(ShapesLevel, NamesWhatIsWrong) {
  EXPECT_THAT(fault_of({{0, 0}, {9'000, 0}}), HasSubstr("3 to 64 vertices"));
  EXPECT_THAT(fault_of({{0, 0}, {9'000, 0}, {0, 9'000}, {9'000, 9'000}}),
              HasSubstr("not a simple"));
  EXPECT_THAT(fault_of({{0, 0}, {4'000, 0}, {9'000, 0}}), HasSubstr("not a simple"));
  EXPECT_THAT(fault_of(box(50'001, 10)), HasSubstr("too large"));
  EXPECT_THAT(fault_of(box(2'000'000'000, 2'000'000'000)), HasSubstr("too large"));
  EXPECT_THAT(fault_of(box(1'400, 1'400)), HasSubstr("too small"));
  EXPECT_EQ(fault_of(box(50'000, 50'000)), "");
}

TEST(Cuts, HaveLimits) {
  const ShapesPuzzle fixed{box(9'000, 9'000), box(4'000, 9'000), 1};
  const ShapesPuzzle free{fixed.start, fixed.goal, 1, true, true};
  EXPECT_EQ(fault_of(fixed, Cuts{std::vector(32, upright_at(200'000))}), "");
  EXPECT_EQ(fault_of(fixed, Cuts{std::vector(33, upright_at(0))}), "cuts.lines");
  EXPECT_EQ(fault_of(fixed, Cuts{{upright_at(200'001)}}), "cuts.lines[0].a.x");
  EXPECT_EQ(fault_of(fixed, Cuts{{Line{}}}), "cuts.lines[0]");
  EXPECT_EQ(fault_of(fixed, Cuts{.rotation = 1}), "cuts.rotation");
  EXPECT_EQ(fault_of(fixed, Cuts{.scale = 999}), "cuts.scale");
  EXPECT_EQ(fault_of(free, Cuts{.rotation = -3'600, .scale = 4'000}), "");
  EXPECT_EQ(fault_of(free, Cuts{.rotation = 3'601}), "cuts.rotation");
  EXPECT_EQ(fault_of(free, Cuts{.scale = 249}), "cuts.scale");

  EXPECT_FALSE(check_in_run(fixed, Cuts{std::vector(3, upright_at(0))}));
  EXPECT_TRUE(check_in_run(fixed, Cuts{std::vector(4, upright_at(0))}));
}

TEST(ShapesJudge, EachCutIsInTheFrameThatTheLastOneLeft) {
  const ShapesPuzzle level{box(10'000, 9'000), box(6'000, 9'000), 1};
  const CutsResult verdict = judge(level, {{upright_at(6'000), upright_at(4'000)}});
  EXPECT_EQ(verdict.piece, level.goal);
  EXPECT_EQ(verdict.difference, 0);
  EXPECT_TRUE(verdict.won);
  EXPECT_FALSE(verdict.perfect);
  EXPECT_TRUE(judge(level, {{upright_at(2'000)}}).perfect);
  EXPECT_FALSE(judge(level, {{upright_at(2'000), upright_at(99'000)}}).perfect);
}

TEST(ShapesJudge, RotatesAnticlockwiseThenScales) {
  ShapesPuzzle level{
      {{0, 0}, {18'000, 0}, {0, 6'000}}, {{0, 0}, {0, 36'000}, {-12'000, 0}}, 0, true, true};
  ASSERT_FALSE(tidy(level));
  EXPECT_EQ(judge(level, {{}, 900, 2'000}).difference, 0);
  EXPECT_EQ(judge(level, {{}, -2'700, 2'000}).piece, level.start);
  EXPECT_FALSE(judge(level, {{}, -900, 2'000}).won);
  EXPECT_FALSE(judge(level, {{}, 900, 1'000}).won);
}

// The goal is 96 by 128 cells of 100 units.
TEST(Grid, EdgeCellsCountHalf) {
  const Grid grid(box(4'800, 6'400));
  ASSERT_EQ(grid.cell_size(), 100);
  EXPECT_EQ(grid.difference(box(4'700, 6'400)), ceil_div(1'000 * Int{128}, Int{96} * 128));
  // Each strip of 7 by 128 has 266 edge cells.
  EXPECT_EQ(grid.difference(box(4'100, 6'400)), ceil_div(1'000 * Int{1'526}, Int{96} * 128));
}

TEST(Grid, TwelvePercentWinsAndMoreDoesNot) {
  const Polygon goal = box(4'800, 6'400);
  EXPECT_EQ(judge({box(4'800, 5'500), goal}, {}).difference, 124);
  EXPECT_FALSE(judge({box(4'800, 5'500), goal}, {}).won);
  // A frame of 1,452 cells, 696 of them edge cells, in 12,288.
  EXPECT_EQ(judge({box(4'300, 6'300), goal}, {}).difference, 90);
  int at_threshold = 0;
  for (Int x = 4'000; x <= 5'600; x += 100) {
    for (Int y = 5'400; y <= 7'400; y += 100) {
      const CutsResult verdict = judge({box(x, y), goal}, {});
      ASSERT_EQ(verdict.won, verdict.difference <= 120);
      at_threshold += verdict.difference == 120 ? 1 : 0;
    }
  }
  EXPECT_GT(at_threshold, 0);
}

TEST(Grid, PieceOffTheGridIsAllDifference) {
  const Polygon goal = box(4'800, 6'400);
  // 1,000 by 128 cells, of which 96 columns match; 572 of the rest are edge cells on the grid.
  EXPECT_EQ(Grid(goal).difference(box(50'000, 6'400)),
            ceil_div(1'000 * ((Int{904} * 128) - 286), 128'000));
  EXPECT_EQ(
      judge({box(50'000, 50'000), box(1'500, 1'500), 0, true, true}, {{}, 450, 4'000}).difference,
      1'000);
}

TEST(PlainGrid, HoldsTheCellsThatGeosFinds) {
  test::Dice dice(8);
  for (int i = 0; i < 24; ++i) {
    const Polygon polygon = dice.polygon();
    // With an odd size no centre is level with a vertex, where GEOS has another convention.
    const Int cell_size = Grid(polygon).cell_size() | 1;
    std::vector<bool> cells;
    for (Int row = 0; row < kGridSize; ++row) {
      for (Int column = 0; column < kGridSize; ++column) {
        cells.push_back(cell_is_in(polygon, cell_size, column, row));
      }
    }
    ASSERT_TRUE(cells == test::geos::cells_in(polygon, cell_size)) << i;
  }
}

TEST(Grid, ReadsBetweenHalfAndAllOfTheExactAreaDifference) {
  test::Dice dice(9);
  for (int i = 0; i < 1'000; ++i) {
    const Polygon goal = dice.polygon();
    const auto piece = cut(goal, dice.line_across(goal));
    const Grid grid(goal);
    const Int goal_cells = doubled_area(goal) / (2 * grid.cell_size() * grid.cell_size());
    if (!piece || goal_cells < 2'000) continue;
    const double exact = 1'000 * test::geos::area_difference(piece->polygon, goal);
    const auto read = static_cast<double>(grid.difference(piece->polygon));
    ASSERT_GE(read, (exact / 2) - 10) << i;
    ASSERT_LE(read, exact + 10) << i;
  }
}

}  // namespace
}  // namespace stonecutter::shapes
