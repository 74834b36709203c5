#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "rules/math/angle.h"
#include "rules/math/fraction.h"
#include "rules/move.h"
#include "support/dice.h"

namespace stonecutter::rules {
namespace {

TEST(Math, HalvesRoundUpOnBothSidesOfZero) {
  EXPECT_EQ(round_div(5, 2), 3);
  EXPECT_EQ(round_div(-5, 2), -2);
  EXPECT_EQ(round_div(-8, 3), -3);
  EXPECT_EQ(floor_div(-1, 3), -1);
  EXPECT_EQ(ceil_div(-1, 3), 0);
  EXPECT_EQ(ceil_div(1, 3), 1);
}

TEST(Math, SquareRootsRoundDown) {
  EXPECT_EQ(floor_sqrt(0), 0);
  EXPECT_EQ(floor_sqrt(9'999'999'999), 99'999);
  EXPECT_EQ(floor_sqrt(10'000'000'000), 100'000);
}

TEST(Math, EverySineIsTheTrueValueRounded) {
  for (Int angle = -kFullTurn; angle <= kFullTurn; ++angle) {
    const double radians = static_cast<double>(angle) * std::numbers::pi / 1'800;
    ASSERT_EQ(sine(angle), std::llround(std::sin(radians) * kSineOne)) << angle;
    ASSERT_EQ(cosine(angle), std::llround(std::cos(radians) * kSineOne)) << angle;
  }
}

TEST(Math, FractionsCompareExactlyPast64Bits) {
  __extension__ using Wide = __int128;
  test::Dice dice(1);
  for (int i = 0; i < 100'000; ++i) {
    const Fraction a{dice.between(-400'000, 400'000) * dice.between(0, 100'000'000'000),
                     dice.between(1, 500'000'000'000)};
    const Fraction b{(a.numerator * 3) + dice.between(-2, 2), a.denominator * 3};
    const Fraction c{a.numerator + dice.between(-99'999, 99'999), a.denominator + 1};
    ASSERT_EQ(a < b, a.numerator * 3 < b.numerator);
    ASSERT_EQ(a < c, Wide{a.numerator} * c.denominator < Wide{c.numerator} * a.denominator);
  }
}

TEST(CanonicalBytes, AreBigEndianWordsWithoutPar) {
  using namespace std::string_literals;
  shapes::ShapesPuzzle level{{{-1, 2}}, {}, 3, true, false};
  const std::string bytes = canonical_bytes(level);
  EXPECT_EQ(bytes, "\0\0\0\1\0\0\0\2\0\0\0\1\0\0\0\0\0\0\0\1\xff\xff\xff\xff\0\0\0\2\0\0\0\0"s);
  level.par = 4;
  EXPECT_EQ(canonical_bytes(level), bytes);
}

}  // namespace
}  // namespace stonecutter::rules
