#include "learning/fair_play.h"

#include <utility>

#include <fmt/core.h>

#include "learning/learner.h"

namespace stonecutter::learning {
namespace {

// Real people are not all as the model has them, so the bar is this far above the best hundredth.
constexpr double kSkillMargin = 0.2;
// However hard a level is thought to be, it may suit someone.
constexpr double kLeastChance = 0.3;

// A program is taken to fail so much less often than the best plausible player.
constexpr double kProgramsFailures = 0.1;

constexpr double kSuspicionUnit = 1'000;
constexpr int kDamning = 8'500;
// So that whoever stops cheating is not flagged for ever.
constexpr int kMostSuspicion = kDamning + 2'000;

// Each move rewrites these lists.
constexpr std::size_t kModesRemembered = 8;
constexpr std::size_t kRunsRemembered = 16;

// A run weighs as much as the levels that it beat, so that many short ones cannot lower the bar.
constexpr int kLevelsToSetBar = 100'000;
constexpr int kMostLevelsWeighed = 300;
// A little more skill makes for far longer runs.
constexpr double kScoreMargin = 2.75;
constexpr double kBucketsPerDoubling = 8;

// What each sum gains by a move, after so many misses. A sum is settled once for each level.
Suspicion gains_of(const Move& move, int misses, double chance) {
  const double credit = move.credit();
  Suspicion gains{};
  for (auto within = static_cast<std::size_t>(misses); within < kTriesWatched; ++within) {
    const double fails = std::pow(1 - chance, within + 1);
    const double gain = (credit * std::log((1 - (kProgramsFailures * fails)) / (1 - fails))) +
                        ((1 - credit) * std::log(kProgramsFailures));
    gains[within] = static_cast<int>(std::floor(kSuspicionUnit * gain));
    if (move.event == rules::Event::kMiss) break;
  }
  return gains;
}

// Page's cumulative sum. It never falls below zero, so honest levels buy no credit for later.
void add(const Suspicion& gains, Suspicion& sums) {
  for (std::size_t i = 0; i < kTriesWatched; ++i)
    sums[i] = std::clamp(sums[i] + gains[i], 0, kMostSuspicion);
}

// A new mode takes the place of the least suspect.
Suspicion& suspicion_in(int mode, std::vector<ModeSuspicion>& modes) {
  auto found = std::ranges::find(modes, mode, &ModeSuspicion::mode);
  if (found != modes.end()) return found->sums;
  if (modes.size() < kModesRemembered) return modes.emplace_back(ModeSuspicion{mode}).sums;
  found = std::ranges::min_element(
      modes, {}, [](const ModeSuspicion& own) { return std::ranges::max(own.sums); });
  return (*found = {mode}).sums;
}

void remember_run(std::int64_t run, PlayerState& player) {
  std::vector<std::int64_t>& runs = player.suspect_runs;
  if (player.suspicion.front() == 0) return runs.clear();
  if (std::ranges::count(runs, run) > 0) return;
  if (runs.size() == kRunsRemembered) runs.erase(runs.begin());
  runs.push_back(run);
}

std::optional<Finding> finding_in(const Suspicion& sums, std::int64_t run) {
  const auto* const damning = std::ranges::find_if(sums, [](int sum) { return sum >= kDamning; });
  if (damning == sums.end()) return std::nullopt;
  const std::string wins = damning == sums.begin()
                               ? "first-try wins"
                               : fmt::format("wins within {} tries", damning - sums.begin() + 1);
  return Finding{fmt::format("its player's {} are {:.0f} times as likely from a program as from "
                             "the best plausible player",
                             wins, std::exp(*damning / kSuspicionUnit)),
                 {run}};
}

// How often the best plausible player wins the level at the first try.
std::optional<double> best_chance(const Move& move, const GameState& game, const LevelState& level,
                                  std::optional<double> expert) {
  if (const auto top = top_skill(game)) {
    return win_chance({*top + kSkillMargin - move.handicap},
                      estimate_of(level, move.rated, Curve(game.curve)));
  }
  if (!expert) return std::nullopt;
  return win_chance({*expert - move.handicap}, {log_odds_of(move.rated)});
}

std::optional<Finding> weigh_tries(const RankedMove& ranked, const Subjects& subjects,
                                   std::optional<double> expert) {
  const auto& [move, mode, run, levels_beaten, score] = ranked;
  const auto& [game, level, player, meeting, trusted] = subjects;
  // Whoever has met a level before may know its answer, and resigning is no try.
  if (meeting.ended || move.event == rules::Event::kResign) return std::nullopt;
  const auto chance = best_chance(move, game, level, expert);
  if (!chance) return std::nullopt;

  const Suspicion gains = gains_of(move, meeting.moves, std::max(kLeastChance, *chance));
  Suspicion& in_mode = suspicion_in(mode, player.suspicion_by_mode);
  add(gains, in_mode);
  add(gains, player.suspicion);
  if (run == 0) return std::nullopt;
  remember_run(run, player);
  if (move.event != rules::Event::kWin) return std::nullopt;

  auto finding = finding_in(player.suspicion, run);
  if (!finding) return finding_in(in_mode, run);
  if (player.suspicion.front() >= kDamning) finding->runs = std::exchange(player.suspect_runs, {});
  return finding;
}

std::optional<Finding> weigh_score(const RankedMove& ranked, const Subjects& subjects,
                                   std::optional<int> bar, Histogram& scores) {
  const auto& [move, mode, run, levels_beaten, score] = ranked;
  if (const auto top = scores.top_percent(kLevelsToSetBar))
    bar = static_cast<int>(kScoreMargin * std::exp2(*top / kBucketsPerDoubling));
  if (move.loses_run && score > 0 && subjects.trusted && voice_of(subjects.player) == Voice::kFull)
    scores.add(Histogram::nearest_bucket(kBucketsPerDoubling * std::log2(score)),
               std::min(levels_beaten, kMostLevelsWeighed));
  if (!bar || score <= *bar || move.event != rules::Event::kWin) return std::nullopt;
  return Finding{
      fmt::format("its score of {} is beyond {}, the most that honest runs reach", score, *bar),
      {run}};
}

}  // namespace

std::optional<Finding> judge(const RankedMove& ranked, const Subjects& subjects,
                             const FirstBar& first, Histogram* scores) {
  auto by_score =
      scores != nullptr ? weigh_score(ranked, subjects, first.score, *scores) : std::nullopt;
  auto by_tries = weigh_tries(ranked, subjects, first.skill);
  return by_tries ? by_tries : by_score;
}

void forget_suspicion(PlayerState& player) {
  player.suspicion = {};
  player.suspicion_by_mode.clear();
  player.suspect_runs.clear();
}

}  // namespace stonecutter::learning
