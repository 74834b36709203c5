#pragma once

#include "learning/scale.h"

namespace stonecutter::learning {

// How much results vary in one game, apart from lasting skill and difficulty. It is learned, since
// too much or too little of either draws adaptively dealt levels ever further apart or together.
struct Variation {
  static constexpr double kFirstFormVariance = 0.4;

  // Of credits, where 1 is as much as wins and failures alone would give.
  [[nodiscard]] double noise() const;
  // `form` is the player's, and `chance` what they were given before their `credit` was known.
  void learn(double form, double chance, double credit);

  double form_variance = kFirstFormVariance;
  double form_certainty = 0;
  // The variance of credits if each were a win or a failure, and how much partial wins spare.
  double full_variance = 0;
  double spared_variance = 0;

  friend bool operator==(const Variation&, const Variation&) = default;
};

// A player's skill in one game: a lasting part, and their form, which fades over about ten levels.
// It is a Kalman filter on the two.
struct Skill {
  // On their next level.
  [[nodiscard]] Estimate now() const;
  // `credit` is 1 for a perfect win and 0 for a failure. Returns what that says of the level.
  Evidence meet(const Estimate& level, double credit, const Variation& variation);

  Estimate lasting{0, 1};
  Estimate form{0, Variation::kFirstFormVariance};
  double covariance = 0;

  friend bool operator==(const Skill&, const Skill&) = default;
};

}  // namespace stonecutter::learning
