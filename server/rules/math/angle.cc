#include "rules/math/angle.h"

#include <array>
#include <cstddef>

namespace stonecutter::rules {
namespace {

constexpr Int kHalfTurn = kFullTurn / 2;
constexpr Int kQuarterTurn = kFullTurn / 4;

// Taylor's series in fixed point. A test holds every entry to the C library's sine.
constexpr Int first_quadrant_sine(Int angle) {
  constexpr Int kOne = Int{1} << 30;
  constexpr Int kPi = 3'373'259'426;
  const Int x = round_div(angle * kPi, kHalfTurn);
  const Int x_squared = round_div(x * x, kOne);
  Int series = kOne;
  for (Int n = 16; n > 0; n -= 2) series = kOne - round_div(x_squared * series, kOne * n * (n + 1));
  return round_div(x * series, kOne * (kOne / kSineOne));
}

const std::array<Int, kQuarterTurn + 1>& first_quadrant() {
  static const auto table = [] {
    std::array<Int, kQuarterTurn + 1> sines{};
    for (std::size_t i = 0; i < sines.size(); ++i) {
      sines[i] = first_quadrant_sine(static_cast<Int>(i));
    }
    return sines;
  }();
  return table;
}

}  // namespace

Int sine(Int angle) {
  const Int half_turns = floor_div(angle, kHalfTurn);
  const Int rest = angle - (half_turns * kHalfTurn);
  const Int folded = rest > kQuarterTurn ? kHalfTurn - rest : rest;
  const Int value = first_quadrant()[static_cast<std::size_t>(folded)];
  return half_turns % 2 == 0 ? value : -value;
}

Int cosine(Int angle) { return sine(angle + kQuarterTurn); }

}  // namespace stonecutter::rules
