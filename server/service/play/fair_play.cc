#include "service/play/fair_play.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "rules/run/race_clock.h"

namespace stonecutter::service {
namespace {

// Suspicion is the logarithm of a ratio of likelihoods, in thousandths.
constexpr double kSuspicionUnit = 1'000;
constexpr double kDamningOdds = 1'500;
constexpr double kProgramsChance = 0.97;
constexpr int kCleanDifference = 20;

// Moves that a bad connection held up arrive close together.
constexpr std::int64_t kPaceSlack = 10'000;

// How often the best simulated hand wins cleanly. The lines lie above what scripts/bench measures,
// which errs towards the player.
double experts_chance(rules::Game game, int difficulty) {
  const double hardness = static_cast<double>(difficulty) / rules::kMaxDifficulty;
  return game == rules::Game::kBirds ? std::lerp(0.85, 0.1, std::min(1.0, 1.1 * hardness))
                                     : std::lerp(0.6, 0.1, std::min(1.0, 2 * hardness));
}

std::int64_t least_milliseconds(const rules::Try& attempt) {
  if (const auto* shot = std::get_if<rules::birds::Shot>(&attempt))
    return shot->release_tick * 1'000 / rules::birds::kTicksPerSecond;
  return rules::kMillisecondsPerCut * std::ssize(std::get<rules::shapes::Cuts>(attempt).lines);
}

}  // namespace

bool is_clean_win(const ObservedTry& observed) {
  const v1::Outcome& outcome = observed.outcome;
  if (!observed.first_on_level || !outcome.won()) return false;
  const auto* shot = std::get_if<rules::birds::Shot>(&observed.attempt);
  if (shot == nullptr) return outcome.difference() <= kCleanDifference;
  return shot->velocity == rules::Vec{outcome.played().shot().vx(), outcome.played().shot().vy()};
}

// Page's cumulative sum. It never falls below zero, so honest levels buy no credit for later.
void observe(const ObservedTry& observed, RunEvidence& evidence) {
  evidence.least_milliseconds += least_milliseconds(observed.attempt);
  if (!observed.first_on_level) return;
  const double chance = experts_chance(observed.game, observed.difficulty);
  const double ratio =
      is_clean_win(observed) ? kProgramsChance / chance : (1 - kProgramsChance) / (1 - chance);
  evidence.suspicion = std::max(
      0, evidence.suspicion + static_cast<int>(std::lround(kSuspicionUnit * std::log(ratio))));
}

std::optional<std::string> hand_evidence(const RunEvidence& evidence) {
  const double odds = std::exp(std::min(40.0, evidence.suspicion / kSuspicionUnit));
  if (odds < kDamningOdds) return std::nullopt;
  return fmt::format(
      "its first-try wins are {:.0f} times as likely from a program as from the best simulated "
      "hand",
      odds);
}

std::optional<std::string> pace_evidence(const RunEvidence& evidence) {
  const std::int64_t taken = (evidence.last_move - evidence.started).count();
  if (evidence.least_milliseconds <= taken + kPaceSlack) return std::nullopt;
  return fmt::format("its moves take at least {:.1f} s to make, and arrived within {:.1f} s",
                     static_cast<double>(evidence.least_milliseconds) / 1'000,
                     static_cast<double>(taken) / 1'000);
}

}  // namespace stonecutter::service
