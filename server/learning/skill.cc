#include "learning/skill.h"

namespace stonecutter::learning {
namespace {

// From one level to the next.
constexpr double kDriftVariance = 0.0003;
constexpr double kFormKept = 0.91;

// The first guesses weigh as much as a hundred results or so.
constexpr double kFirstFullVariance = 20;
constexpr double kFirstFormCertainty = 5;
// So that the form's variance can still follow a change.
constexpr double kMostFormCertainty = 50;
// No crowd can take them past these.
constexpr double kLeastNoise = 0.25;
constexpr double kLeastFormVariance = 0.02;
constexpr double kMostFormVariance = 1;

}  // namespace

double Variation::noise() const {
  return std::max(kLeastNoise, 1 - (spared_variance / (full_variance + kFirstFullVariance)));
}

// If players in good form go on doing better than expected, form matters more than was thought.
// This is a step of Newton's method on the logarithm of its variance.
void Variation::learn(double form, double chance, double credit) {
  full_variance += chance * (1 - chance);
  spared_variance += credit * (1 - credit);
  form_certainty =
      std::min(kMostFormCertainty, form_certainty + (chance * (1 - chance) * form * form));
  const double step = (credit - chance) * form / (form_certainty + kFirstFormCertainty);
  form_variance = std::clamp(form_variance * std::exp(step), kLeastFormVariance, kMostFormVariance);
}

Estimate Skill::now() const {
  return {lasting.mean + form.mean, lasting.variance + form.variance + (2 * covariance)};
}

Evidence Skill::meet(const Estimate& level, double credit, const Variation& variation) {
  // The result is read as a measurement of the skill less the difficulty, with a normal error.
  const Estimate skill = now();
  const double variance = skill.variance + level.variance;
  const double chance = win_chance(skill, level);
  const double slope = damping(variance) * chance * (1 - chance);
  const double surprise = (credit - chance) / slope;
  const double error = variation.noise() * ((1 / (slope * damping(variance))) - variance);

  const double to_lasting = lasting.variance + covariance;
  const double to_form = form.variance + covariance;
  const double gain = 1 / (variance + error);
  lasting.mean += gain * to_lasting * surprise;
  lasting.variance += kDriftVariance - (gain * to_lasting * to_lasting);
  form.mean = kFormKept * (form.mean + (gain * to_form * surprise));
  form.variance = std::lerp(variation.form_variance, form.variance - (gain * to_form * to_form),
                            kFormKept * kFormKept);
  covariance = kFormKept * (covariance - (gain * to_lasting * to_form));

  const double precision = 1 / (skill.variance + error);
  return {precision, precision * (level.mean - surprise)};
}

}  // namespace stonecutter::learning
