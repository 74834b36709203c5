// Holds each fast path of shapes to its plain reference, bit for bit.
#include <algorithm>
#include <array>

#include <gtest/gtest.h>

#include "games/shapes/rules/clear_cut.h"
#include "games/shapes/rules/plain_grid.h"
#include "rules/math/angle.h"
#include "support/dice.h"

namespace stonecutter::shapes {
namespace {

// The most vertices that a level may have, at random distances in order round the origin.
Polygon burr(test::Dice& dice, Int reach) {
  Polygon polygon;
  for (Int i = 0; i < Int{kMaxLevelVertices}; ++i) {
    const Int angle = i * kFullTurn / Int{kMaxLevelVertices};
    const Int distance = dice.between(reach / 2, reach);
    polygon.push_back(round_div(Vec{cosine(angle), sine(angle)} * distance, kSineOne));
  }
  return polygon;
}

testing::AssertionResult has_the_plain_cells(const Polygon& polygon, Int cell_size) {
  const Cells cells(polygon, cell_size);
  for (std::size_t row = 0; row < kGridSize; ++row) {
    const bool listed = row >= cells.first_row() && row < cells.end_row();
    for (std::size_t column = 0; column < kGridSize; ++column) {
      const bool in =
          cell_is_in(polygon, cell_size, static_cast<Int>(column), static_cast<Int>(row));
      if (cells.holds(column, row) != in || (in && !listed)) {
        return testing::AssertionFailure() << "column " << column << " of row " << row;
      }
    }
  }
  return testing::AssertionSuccess();
}

// Steps of 25 and 41 cells make many edges level or upright, and pass the rest through centres.
TEST(FastCells, MatchWithVerticesOnCellCentres) {
  test::Dice dice(20);
  for (int i = 0; i < 60; ++i) {
    const Int cell_size = 2 * dice.between(13, 442);
    const Int step = cell_size * std::array<Int, 3>{1, 25, 41}[static_cast<std::size_t>(i % 3)];
    Polygon polygon(static_cast<std::size_t>(dice.between(3, 9)));
    for (Vec& vertex : polygon) {
      vertex = (dice.point(170 * cell_size / step) * step) + Vec{cell_size / 2, cell_size / 2};
    }
    ASSERT_TRUE(has_the_plain_cells(polygon, cell_size)) << i;
  }
}

// The longest edges have the most error by the time that they reach the grid. These miss a centre
// by some millionths of a unit, on either side, or go right through it.
TEST(FastCells, MatchWhereTheLongestEdgesGrazeACentre) {
  test::Dice dice(21);
  for (int i = 0; i < 150; ++i) {
    const Int cell_size = i % 2 == 0 ? 26 : 884;
    const Vec centre = (dice.point(20) * cell_size) + Vec{cell_size / 2, cell_size / 2};
    const Vec step{dice.between(-3, 3), 1};
    const Int steps = dice.between(450'000, 540'000) / std::max<Int>(1, magnitude(step.x));
    const Vec low = centre - (step * steps) + Vec{(i % 3) - 1, 0};
    ASSERT_TRUE(has_the_plain_cells({low, centre + step, {centre.x, low.y}}, cell_size)) << i;
  }
}

TEST(FastCells, MatchAtEveryScale) {
  test::Dice dice(22);
  for (int i = 0; i < 60; ++i) {
    const Polygon polygon = i % 10 == 0 ? burr(dice, kMaxCoordinate) : dice.polygon();
    const Int scale = std::array{
        kMinScale, kMaxScale, dice.between(kMinScale, kMaxScale)}[static_cast<std::size_t>(i % 3)];
    const Int cell_size = i % 4 == 0 ? 25 : dice.between(25, 884);
    ASSERT_TRUE(
        has_the_plain_cells(transformed(polygon, dice.between(0, kFullTurn), scale), cell_size))
        << i;
  }
}

TEST(FastGrid, CountsWhatThePlainOneDoes) {
  test::Dice dice(23);
  for (int i = 0; i < 120; ++i) {
    const Polygon goal = i % 12 == 0 ? burr(dice, dice.between(2 * kMinRadius, kMaxCoordinate))
                                     : dice.polygon(i % 2 == 0 ? 1 : 5'000);
    const Polygon piece = i % 3 == 0
                              ? transformed(goal, dice.between(-60, 60), dice.between(850, 1'150))
                              : transformed(dice.polygon(), 0, dice.between(kMinScale, kMaxScale));
    ASSERT_EQ(Grid(goal).tally(piece), plain_tally(piece, goal)) << i;
  }
}

// The cells are 100 wide, so the grid ends at 12,800.
TEST(FastGrid, CountsWhatThePlainOneDoesAtItsBorders) {
  const Polygon goal{{-4'800, -6'400}, {4'800, -6'400}, {4'800, 6'400}, {-4'800, 6'400}};
  for (const Int near : {-12'801, -12'800, -12'700, 12'650, 12'750, 12'751}) {
    for (const Int far : {12'800, 12'801, 200'000}) {
      Polygon piece{{near, -12'800}, {far, -12'800}, {far, 9'000}, {near, 9'000}};
      for (int turns = 0; turns < 4; ++turns) {
        piece = transformed(piece, kFullTurn / 4, kUnitScale);
        ASSERT_EQ(Grid(goal).tally(piece), plain_tally(piece, goal)) << near << ' ' << far;
      }
    }
  }
}

TEST(FastGrid, FindsNothingInCommonBetweenShapesThatHoldNoCell) {
  const Polygon hair{{-40'000, -1}, {40'000, -1}, {40'000, 1}, {-40'000, 1}};
  EXPECT_EQ(plain_tally(hair, hair), CellDifference{});
  EXPECT_EQ(Grid(hair).tally(hair), CellDifference{});
  EXPECT_EQ(Grid(hair).difference(hair), 1'000);
}

TEST(ClearCut, GivesTheOneLargestPieceOfTheSplit) {
  test::Dice dice(24);
  int clear = 0;
  int shattered = 0;
  for (int i = 0; i < 4'000; ++i) {
    Polygon polygon =
        i % 20 == 0 ? burr(dice, kMaxCoordinate) : dice.polygon(i % 2 == 0 ? 1 : 5'000);
    // In a tiny polygon, rounding merges crossings and evens out areas.
    if (i % 4 == 1) {
      move_origin_to(polygon.front(), polygon);
      for (Vec& vertex : polygon) vertex = round_div(vertex, 5'000);
    }
    for (int attempt = 0; attempt < 30; ++attempt) {
      const Line line = attempt % 2 == 0 ? dice.line_across(polygon)
                                         : Line{dice.point(3), dice.point(kMaxLineCoordinate)};
      const auto piece = clearly_largest_piece(polygon, line);
      if (!piece) continue;
      const std::vector<Polygon> pieces = split(polygon, line);
      const auto as_large = [&](const Polygon& own) {
        return doubled_area(own) >= doubled_area(*piece);
      };
      ASSERT_EQ(std::ranges::count_if(pieces, as_large), 1) << i;
      ASSERT_EQ(*std::ranges::find_if(pieces, as_large), *piece) << i;
      ++clear;
      shattered += pieces.size() > 3 ? 1 : 0;
    }
  }
  EXPECT_GT(clear, 40'000);
  EXPECT_GT(shattered, 5'000);
}

// Far from the origin no polygon fans round it, so there every pair of edges is compared.
TEST(Polygon, IsAsSimpleRoundTheOriginAsAwayFromIt) {
  test::Dice dice(25);
  int simple = 0;
  for (int i = 0; i < 50'000; ++i) {
    // It goes round once or twice, and now and then steps back or meets the origin.
    const Int count = dice.between(4, 9);
    const Int step = dice.between(1, 2) * kFullTurn / count;
    Polygon polygon;
    for (Int k = 0; k < count; ++k) {
      const Int angle = (k * step) + dice.between(-300, 300);
      polygon.push_back(round_div(Vec{cosine(angle), sine(angle)} * dice.between(0, 6), kSineOne));
    }
    const bool round_the_origin = is_simple(polygon);
    move_origin_to({100, 100}, polygon);
    ASSERT_EQ(round_the_origin, is_simple(polygon)) << i;
    simple += round_the_origin ? 1 : 0;
  }
  EXPECT_GT(simple, 10'000);
}

}  // namespace
}  // namespace stonecutter::shapes
