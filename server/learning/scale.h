#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "rules/game.h"

// Skill and difficulty lie on one scale. Their difference is the log-odds of a first-try win, and a
// typical newcomer's skill is 0. docs/difficulty.md has the model.
namespace stonecutter::learning {

// A normal distribution on that scale.
struct Estimate {
  double mean = 0;
  double variance = 0;

  friend bool operator==(const Estimate&, const Estimate&) = default;
};

// What some results say of a level. Results are added by summing, and so can be taken back.
struct Evidence {
  double precision = 0;
  double weighted = 0;  // The difficulty that they suggest, times the precision.

  void add(const Evidence& more, double times) {
    precision += times * more.precision;
    weighted += times * more.weighted;
  }
  friend bool operator==(const Evidence&, const Evidence&) = default;
};

inline Estimate given(const Estimate& prior, const Evidence& evidence) {
  const double variance = 1 / ((1 / prior.variance) + evidence.precision);
  return {variance * ((prior.mean / prior.variance) + evidence.weighted), variance};
}

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }
inline double logit(double chance) { return std::log(chance / (1 - chance)); }

// Doubt draws a chance towards a half, by about this factor on its log-odds.
inline double damping(double variance) {
  return 1 / std::sqrt(1 + (std::numbers::pi * variance / 8));
}

inline double win_chance(const Estimate& skill, const Estimate& level) {
  return logistic((skill.mean - level.mean) * damping(skill.variance + level.variance));
}

// A typical newcomer fails a level of difficulty 0 so often, and wins one of 1000 as often.
inline constexpr double kChanceAtEnds = 0.03;

inline double log_odds_of(double difficulty) {
  return logit(std::lerp(kChanceAtEnds, 1 - kChanceAtEnds, difficulty / rules::kMaxDifficulty));
}

// It may be a little past either end.
inline double difficulty_of(double log_odds) {
  return rules::kMaxDifficulty * (logistic(log_odds) - kChanceAtEnds) / (1 - (2 * kChanceAtEnds));
}

// An estimate as people are shown it, from 0 to 1000.
struct Figure {
  int value = 0;
  int uncertainty = 0;  // About one standard deviation.
};

inline Figure figure_of(const Estimate& estimate) {
  const double deviation = std::sqrt(estimate.variance);
  const double width =
      difficulty_of(estimate.mean + deviation) - difficulty_of(estimate.mean - deviation);
  return {std::clamp(static_cast<int>(std::lround(difficulty_of(estimate.mean))), 0,
                     rules::kMaxDifficulty),
          static_cast<int>(std::lround(width / 2))};
}

}  // namespace stonecutter::learning
