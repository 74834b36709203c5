#pragma once

#include <compare>

#include "rules/math/integer.h"

namespace stonecutter::rules {

// A point or a velocity. Ordered by x, then y.
struct Vec {
  Int x = 0;
  Int y = 0;

  friend constexpr auto operator<=>(const Vec&, const Vec&) = default;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator*(Vec v, Int factor) { return {v.x * factor, v.y * factor}; }

constexpr Int dot(Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y); }
// Positive when `b` points to the left of `a`.
constexpr Int cross(Vec a, Vec b) { return (a.x * b.y) - (a.y * b.x); }
constexpr Int length_squared(Vec v) { return dot(v, v); }

constexpr Vec round_div(Vec v, Int divisor) {
  return {round_div(v.x, divisor), round_div(v.y, divisor)};
}

}  // namespace stonecutter::rules
