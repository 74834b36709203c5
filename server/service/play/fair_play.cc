#include "service/play/fair_play.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace stonecutter::service {
namespace {

// Suspicion is the logarithm of a ratio of likelihoods, in thousandths.
constexpr double kSuspicionUnit = 1'000;
constexpr double kDamningOdds = 1'500;
constexpr double kProgramsChance = 0.97;

// Moves that a bad connection held up arrive close together.
constexpr std::int64_t kPaceSlack = 10'000;

}  // namespace

// Page's cumulative sum. It never falls below zero, so honest levels buy no credit for later.
void observe(const ObservedTry& observed, RunEvidence& evidence) {
  const auto& [tools, difficulty, first_on_level, verdict] = observed;
  evidence.pace += verdict.milliseconds;
  if (!first_on_level || !tools.experts_exact_chance) return;
  const double chance = tools.experts_exact_chance(difficulty);
  const double ratio = verdict.won && verdict.exact ? kProgramsChance / chance
                                                    : (1 - kProgramsChance) / (1 - chance);
  evidence.suspicion = std::max(
      0, evidence.suspicion + static_cast<int>(std::lround(kSuspicionUnit * std::log(ratio))));
}

std::optional<std::string> suspect_wins(const RunEvidence& evidence) {
  const double odds = std::exp(std::min(40.0, evidence.suspicion / kSuspicionUnit));
  if (odds < kDamningOdds) return std::nullopt;
  return fmt::format(
      "its first-try wins are {:.0f} times as likely from a program as from the best simulated "
      "hand",
      odds);
}

std::optional<std::string> suspect_pace(const RunEvidence& evidence) {
  const std::int64_t taken = (evidence.last_move - evidence.started).count();
  if (evidence.pace <= taken + kPaceSlack) return std::nullopt;
  return fmt::format("its moves take at least {:.1f} s to make, and arrived within {:.1f} s",
                     static_cast<double>(evidence.pace) / 1'000,
                     static_cast<double>(taken) / 1'000);
}

}  // namespace stonecutter::service
