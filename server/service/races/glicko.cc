#include "service/races/glicko.h"

#include <algorithm>
#include <cmath>
#include <numbers>

// The short names are the paper's.
namespace stonecutter::service {
namespace {

constexpr double kScale = 173.7178;
constexpr double kTau = 0.5;
constexpr double kTolerance = 1e-6;

double squared(double value) { return value * value; }

// Step 5: the root of f, by the Illinois algorithm.
double next_volatility(double sigma, double phi, double v, double delta) {
  const double start = std::log(squared(sigma));
  const auto f = [&](double x) {
    const double spread = squared(phi) + v + std::exp(x);
    return (std::exp(x) * (squared(delta) - spread) / (2 * squared(spread))) -
           ((x - start) / squared(kTau));
  };
  const double surprise = squared(delta) - squared(phi) - v;
  double a = start;
  double b = surprise > 0 ? std::log(surprise) : start - kTau;
  while (surprise <= 0 && f(b) < 0) b -= kTau;
  for (double fa = f(a), fb = f(b); std::abs(b - a) > kTolerance;) {
    const double c = a + ((a - b) * fa / (fb - fa));
    const double fc = f(c);
    if (fc * fb <= 0) {
      a = b;
      fa = fb;
    } else {
      fa /= 2;
    }
    b = c;
    fb = fc;
  }
  return std::exp(a / 2);
}

}  // namespace

Glicko after_games(const Glicko& own, std::span<const Pairing> games) {
  double information = 0;
  double improvement = 0;
  for (const auto& [opponent, score] : games) {
    const double g =
        1 / std::sqrt(1 + (3 * squared(opponent.deviation / kScale / std::numbers::pi)));
    const double expected = 1 / (1 + std::exp(-g * (own.rating - opponent.rating) / kScale));
    information += squared(g) * expected * (1 - expected);
    improvement += g * (score - expected);
  }
  // A result that was all but certain would otherwise divide by zero.
  const double v = 1 / std::max(information, 1e-9);
  const double phi = own.deviation / kScale;
  const double sigma = next_volatility(own.volatility, phi, v, v * improvement);
  const double next_phi = 1 / std::sqrt((1 / (squared(phi) + squared(sigma))) + (1 / v));
  return {own.rating + (kScale * squared(next_phi) * improvement),
          std::min(Glicko().deviation, kScale * next_phi), sigma};
}

Glicko after_rest(const Glicko& own, double periods) {
  const double deviation =
      std::sqrt(squared(own.deviation) + (periods * squared(kScale * own.volatility)));
  return {own.rating, std::min(Glicko().deviation, deviation), own.volatility};
}

}  // namespace stonecutter::service
