#pragma once

#include <cstdint>
#include <utility>

#include "rules/math/integer.h"

namespace stonecutter::rules {

// An exact quotient with a positive denominator.
struct Fraction {
  Int numerator = 0;
  Int denominator = 1;
};

// The high and low halves of |a| * |b|. Not every compiler has a 128-bit type.
constexpr std::pair<std::uint64_t, std::uint64_t> wide_product(Int a, Int b) {
  constexpr std::uint64_t kLow = 0xffff'ffff;
  const auto x = static_cast<std::uint64_t>(magnitude(a));
  const auto y = static_cast<std::uint64_t>(magnitude(b));
  const std::uint64_t low = (x & kLow) * (y & kLow);
  const std::uint64_t first = ((x >> 32) * (y & kLow)) + (low >> 32);
  const std::uint64_t second = ((x & kLow) * (y >> 32)) + (first & kLow);
  return {((x >> 32) * (y >> 32)) + (first >> 32) + (second >> 32), x * y};
}

constexpr bool operator<(Fraction a, Fraction b) {
  const bool negative = a.numerator < 0;
  if (negative != (b.numerator < 0)) return negative;
  const auto left = wide_product(a.numerator, b.denominator);
  const auto right = wide_product(b.numerator, a.denominator);
  return negative ? right < left : left < right;
}

}  // namespace stonecutter::rules
