#include "learning/curve.h"

namespace stonecutter::learning {
namespace {

constexpr int kBandWidth = rules::kMaxDifficulty / CurveSums::kBands;

// What is believed before any play, as variances. The stored sums depend on the first.
constexpr double kFirstSpread = 2;
constexpr double kShiftVariance = 1;
constexpr double kTiltVariance = 0.25;
constexpr double kBendVariance = 0.05;
// The first spread counts as much as twenty well-played levels.
constexpr double kFirstSpreadWeight = 10;
// However good the ratings, one level's own results must still be able to move it.
constexpr double kLeastSpread = 0.1;

// Less than this is what rounding leaves of evidence that was taken back.
constexpr double kLeastPrecision = 1e-6;

}  // namespace

void CurveSums::add(int rated, const Evidence& evidence, double times) {
  if (evidence.precision < kLeastPrecision) return;
  const double luck = 1 / evidence.precision;
  const double weight = times / (kFirstSpread + luck);
  const double x = log_odds_of(rated);
  const double y = (evidence.weighted * luck) - x;
  Band& band = bands[std::min(kBands - 1, static_cast<std::size_t>(rated / kBandWidth))];
  band.weight += weight;
  band.x += weight * x;
  band.y += weight * y;
  band.xx += weight * x * x;
  band.xy += weight * x * y;
  band.yy += weight * ((y * y) - luck);
}

// Ridge regression, in which the priors are the ridge.
Curve::Curve(const CurveSums& sums) {
  CurveSums::Band all;
  for (const CurveSums::Band& band : sums.bands) {
    all.weight += band.weight;
    all.x += band.x;
    all.y += band.y;
    all.xx += band.xx;
    all.xy += band.xy;
  }
  const double weight = all.weight + (1 / kShiftVariance);
  const double xx = all.xx + (1 / kTiltVariance);
  const double determinant = (weight * xx) - (all.x * all.x);
  shift_ = ((all.y * xx) - (all.xy * all.x)) / determinant;
  tilt_ = ((all.xy * weight) - (all.y * all.x)) / determinant;

  double squares = kFirstSpreadWeight * kFirstSpread;
  for (std::size_t i = 0; const CurveSums::Band& band : sums.bands) {
    const double left = band.y - (shift_ * band.weight) - (tilt_ * band.x);
    const double offset = shift_ + (bends_[i++] = left / (band.weight + (1 / kBendVariance)));
    squares += band.yy + (offset * ((offset * band.weight) - (2 * band.y))) +
               (tilt_ * ((tilt_ * band.xx) + (2 * offset * band.x) - (2 * band.xy)));
  }
  variance_ = std::max(kLeastSpread, squares / (all.weight + kFirstSpreadWeight));
}

Estimate Curve::at(int rated) const {
  // Each bend stands at the middle of its band.
  const double place =
      std::clamp((static_cast<double>(rated) / kBandWidth) - 0.5, 0.0, CurveSums::kBands - 1.0);
  const auto below = std::min(CurveSums::kBands - 2, static_cast<std::size_t>(place));
  const double bend =
      std::lerp(bends_[below], bends_[below + 1], place - static_cast<double>(below));
  return {((1 + tilt_) * log_odds_of(rated)) + shift_ + bend, variance_};
}

}  // namespace stonecutter::learning
