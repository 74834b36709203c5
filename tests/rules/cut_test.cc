#include "games/shapes/rules/cut.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/dice.h"
#include "support/geos.h"

namespace stonecutter::shapes {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Polygon thousands(Polygon polygon) {
  for (Vec& vertex : polygon) vertex = vertex * 1'000;
  return polygon;
}

Polygon u_shape() {
  return thousands({{0, 0}, {30, 0}, {30, 30}, {20, 30}, {20, 10}, {10, 10}, {10, 30}, {0, 30}});
}
Polygon notched() { return thousands({{0, 0}, {40, 0}, {40, 30}, {20, 10}, {0, 30}}); }
Line level_with(Int y) { return {{0, y * 1'000}, {1, y * 1'000}}; }

std::vector<double> areas(const std::vector<Polygon>& pieces, double unit) {
  std::vector<double> result;
  result.reserve(pieces.size());
  for (const Polygon& piece : pieces) {
    result.push_back(static_cast<double>(doubled_area(piece)) / 2 / unit);
  }
  std::ranges::sort(result, std::greater());
  return result;
}

std::vector<double> simple_areas(const Polygon& polygon, const Line& line) {
  const auto pieces = split(polygon, line);
  EXPECT_TRUE(std::ranges::all_of(pieces, test::geos::is_valid));
  return areas(pieces, 1e6);
}

// Tidies the polygon as a level's is, and carries the line along into its frame.
Polygon piece_of_given(Polygon given, const Line& line) {
  const Vec least = *std::ranges::min_element(given);
  EXPECT_FALSE(tidy(given));
  const Vec shift = given.front() - least;
  return cut(given, {line.a + shift, line.b + shift}).value_or(Piece{given}).polygon;
}

TEST(Cut, AcrossBothArmsLeavesNoBridge) {
  EXPECT_THAT(simple_areas(u_shape(), level_with(20)), ElementsAre(500, 100, 100));
}

TEST(Cut, AlongAnEdgeLeavesNoSpur) {
  EXPECT_THAT(simple_areas(u_shape(), level_with(10)), ElementsAre(300, 200, 200));
  EXPECT_EQ(piece_of_given(u_shape(), level_with(10)),
            thousands({{-15, -5}, {15, -5}, {15, 5}, {-15, 5}}));
}

TEST(Cut, ThatOnlyTouchesOrMissesChangesNothing) {
  EXPECT_THAT(split(u_shape(), level_with(0)), IsEmpty());
  EXPECT_FALSE(cut(u_shape(), level_with(31)));
  EXPECT_FALSE(cut(u_shape(), {{0, 0}, {1, -1}}));
}

TEST(Cut, ThroughAVertexKeepsTheTrianglesApart) {
  EXPECT_THAT(simple_areas(notched(), level_with(10)), ElementsAre(400, 200, 200));
}

TEST(Cut, GivesTheSamePieceHoweverItIsWritten) {
  const Line even_split{{15'000, 0}, {15'000, 1}};
  const Line even_diagonal{{0, 0}, {1, 1}};
  const std::vector<std::pair<Polygon, Line>> cases{
      {u_shape(), level_with(20)}, {u_shape(), level_with(10)},
      {u_shape(), level_with(0)},  {notched(), level_with(10)},
      {u_shape(), even_split},     {thousands({{0, 0}, {9, 0}, {9, 9}, {0, 9}}), even_diagonal}};
  for (auto [polygon, line] : cases) {
    const Polygon expected = piece_of_given(polygon, line);
    for (std::size_t i = 0; i < 4 * polygon.size(); ++i) {
      std::rotate(polygon.begin(), polygon.begin() + 1, polygon.end());
      if (i % polygon.size() == 0) std::ranges::reverse(polygon);
      const Vec shift{7'777, 12'345};
      move_origin_to(shift, polygon);
      line = {line.b - shift, line.a - shift};
      ASSERT_EQ(piece_of_given(polygon, line), expected);
    }
  }
}

TEST(Cut, AHairThinCutTakesOnlyTheHair) {
  const Polygon piece = piece_of_given(notched(), {{-200'000, 0}, {200'000, 2}});
  EXPECT_EQ(doubled_area(piece), doubled_area(notched()) - (2 * Int{40'000}));
}

TEST(Cut, ThatWouldLeaveATinyPieceChangesNothing) {
  EXPECT_TRUE(cut({{0, 0}, {200, 0}, {200, 100}, {0, 100}}, {{100, 0}, {100, 1}}));
  EXPECT_FALSE(cut({{0, 0}, {198, 0}, {198, 100}, {0, 100}}, {{99, 0}, {99, 1}}));
}

TEST(Cut, ThirtyTwoCutsAlwaysLeaveASimpleCentredPolygon) {
  test::Dice dice(4);
  for (int i = 0; i < 300; ++i) {
    Polygon polygon = dice.polygon(i % 2 == 0 ? 1 : 5'000);
    Line line;
    for (std::size_t count = 0; count < kMaxCuts; ++count) {
      // Every other cut repeats the one before, and so runs along a freshly rounded edge.
      if (count % 2 == 0) line = dice.line_across(polygon);
      const auto piece = cut(polygon, line);
      if (!piece) continue;
      polygon = piece->polygon;
      line = {line.a - piece->centre, line.b - piece->centre};
      ASSERT_TRUE(test::geos::is_valid(polygon)) << i;
      ASSERT_GE(doubled_area(polygon), 2 * kMinArea);
      ASSERT_EQ(centroid(polygon), Vec{});
    }
  }
}

TEST(Cut, LeavesThePiecesThatGeosFinds) {
  test::Dice dice(5);
  int shattered = 0;
  for (int i = 0; i < 4'000; ++i) {
    const Polygon polygon = dice.polygon(i % 2 == 0 ? 1 : 5'000);
    const Line line = dice.line_across(polygon);
    const auto expected = test::geos::piece_areas(polygon, line);
    const auto pieces = split(polygon, line);
    const auto found = areas(pieces.empty() ? std::vector<Polygon>{polygon} : pieces, 1);
    ASSERT_EQ(found.size(), expected.size()) << i;
    // Rounding moves a crossing by under one unit, at the end of edges under 100,000 long.
    for (std::size_t k = 0; k < found.size(); ++k) ASSERT_NEAR(found[k], expected[k], 150'000) << i;
    if (const auto piece = cut(polygon, line)) {
      ASSERT_EQ(areas({piece->polygon}, 1).front(), found.front());
    }
    shattered += found.size() > 3 ? 1 : 0;
  }
  EXPECT_GT(shattered, 500);
}

TEST(Polygon, IsSimpleWhenGeosSaysSo) {
  test::Dice dice(6);
  int simple = 0;
  for (int i = 0; i < 20'000; ++i) {
    Polygon polygon(static_cast<std::size_t>(dice.between(3, 7)));
    for (Vec& vertex : polygon) vertex = dice.point(2);
    Polygon simplified = polygon;
    simplify(simplified);
    ASSERT_EQ(is_simple(simplified), test::geos::is_valid(polygon)) << i;
    simple += is_simple(simplified) ? 1 : 0;
  }
  EXPECT_GT(simple, 2'000);
}

}  // namespace
}  // namespace stonecutter::shapes
