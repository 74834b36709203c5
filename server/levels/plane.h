#pragma once

#include <cmath>
#include <complex>
#include <numbers>

#include "levels/random.h"
#include "rules/math/vec.h"

namespace stonecutter::levels {

// Searches work in floating point, where a product turns and scales. Only what the rules have
// then judged in integers is kept.
using Point = std::complex<double>;

inline constexpr double kDegree = std::numbers::pi / 180;

inline double real_of(rules::Int value) { return static_cast<double>(value); }
inline Point point_of(rules::Vec v) { return {real_of(v.x), real_of(v.y)}; }
inline rules::Vec nearest_vec(Point p) { return {std::llround(p.real()), std::llround(p.imag())}; }

inline double dot(Point a, Point b) { return (a.real() * b.real()) + (a.imag() * b.imag()); }
inline double cross(Point a, Point b) { return (a.real() * b.imag()) - (a.imag() * b.real()); }
inline double length(Point p) { return std::sqrt(dot(p, p)); }

// Anywhere within `radius` of the origin.
inline Point random_point(double radius, Random& random) {
  const double distance = radius * std::sqrt(random.uniform());
  return std::polar(distance, random.angle());
}

}  // namespace stonecutter::levels
