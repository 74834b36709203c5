#pragma once

#include <cstdint>

namespace stonecutter::rules {

using Int = std::int64_t;

constexpr Int magnitude(Int value) { return value < 0 ? -value : value; }

// The divisions below take a positive divisor. C++'s own rounds towards zero, which would make a
// result depend on where the origin is.
constexpr Int floor_div(Int dividend, Int divisor) {
  return (dividend / divisor) - (dividend % divisor < 0 ? 1 : 0);
}

constexpr Int ceil_div(Int dividend, Int divisor) { return -floor_div(-dividend, divisor); }

// floor(dividend / divisor + 1/2)
constexpr Int round_div(Int dividend, Int divisor) {
  return floor_div((2 * dividend) + divisor, 2 * divisor);
}

// The largest root whose square is at most `value`, which is from 0 to 2^62.
constexpr Int floor_sqrt(Int value) {
  Int root = 0;
  for (Int bit = Int{1} << 30; bit > 0; bit >>= 1) {
    if ((root + bit) * (root + bit) <= value) root += bit;
  }
  return root;
}

}  // namespace stonecutter::rules
