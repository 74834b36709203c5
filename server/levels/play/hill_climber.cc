#include "levels/play/hill_climber.h"

#include <algorithm>
#include <utility>

namespace stonecutter::levels {
namespace {

constexpr int kGuessesPerStart = 4;
constexpr std::size_t kFailuresPerNumber = 6;
// Gains smaller than this are kept, but do not count as getting anywhere.
constexpr double kRealGain = 0.02;
constexpr double kDoubt = 0.3;

}  // namespace

Plan nudged(Plan plan, double size, Random& random) {
  if (plan.empty()) return plan;
  const std::size_t first = 2 * random.below(plan.size() / 2);
  plan[first] += size * random.normal();
  plan[first + 1] += size * random.normal();
  return plan;
}

Candidate HillClimber::step() {
  if (failures_ > kFailuresPerNumber * current_.plan.size()) {
    current_ = {};
    guesses_ = 0;
    failures_ = 0;
  }
  // An candidate that can neither win nor be kept need not be weighed exactly.
  const double ceiling = std::max({1.0, current_.miss, best_.miss});
  Candidate candidate;
  if (guesses_ < kGuessesPerStart) {
    ++guesses_;
    candidate.plan = view_->guess(random_);
    candidate.miss = view_->miss_below(candidate.plan, ceiling);
  } else {
    candidate.plan = nudged(current_.plan, random_.log_uniform(0.2, 3), random_);
    candidate.miss = view_->miss_below(candidate.plan, ceiling);
    failures_ = candidate.miss < current_.miss - kRealGain ? 0 : failures_ + 1;
  }
  consider(candidate);
  return candidate;
}

void HillClimber::start_from(Plan plan) {
  current_ = {};
  guesses_ = kGuessesPerStart;
  failures_ = 0;
  const double miss = view_->miss(plan);
  consider({std::move(plan), miss});
}

void HillClimber::doubt_best() { best_.miss += kDoubt; }

void HillClimber::consider(const Candidate& candidate) {
  if (candidate.miss < current_.miss) current_ = candidate;
  if (candidate.miss < best_.miss) best_ = candidate;
}

SolverRun run_solver(const rules::Puzzle& puzzle, const PlayerView& view, Random random) {
  HillClimber climber(view, random);
  for (int effort = 1; effort < kSolverBudget; ++effort) {
    const Candidate candidate = climber.step();
    if (candidate.miss >= 1) continue;
    rules::Try attempt = view.play(candidate.plan, steady_hand);
    if (rules::judge(puzzle, attempt, false).won) return {effort, std::move(attempt)};
  }
  return {};
}

}  // namespace stonecutter::levels
