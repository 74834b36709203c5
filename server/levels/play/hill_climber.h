#pragma once

#include <limits>
#include <optional>

#include "levels/play/player_view.h"

namespace stonecutter::levels {

struct Candidate {
  Plan plan;
  double miss = std::numeric_limits<double>::infinity();
};

// Moves one pair of the plan's numbers by about `size`.
Plan nudged(Plan plan, double size, Random& random);

// Trial and error: take the best of a few guesses, adjust it for as long as that helps, and then
// start afresh. The view must outlive it.
class HillClimber {
 public:
  HillClimber(const PlayerView& view, Random random) : view_(&view), random_(random) {}

  // Tries one more plan, and returns it. Its miss is exact if it may win or is an improvement.
  Candidate step();

  // Carries on from this plan instead of from guesses.
  void start_from(Plan plan);

  // The best plan has failed for real: trust it less, so that another can take its place.
  void doubt_best();

  [[nodiscard]] const Candidate& best() const { return best_; }

 private:
  void consider(const Candidate& candidate);

  const PlayerView* view_;
  Random random_;
  Candidate current_;
  Candidate best_;
  int guesses_ = 0;
  std::size_t failures_ = 0;
};

inline constexpr int kSolverBudget = 500;

struct SolverRun {
  int effort = kSolverBudget;  // Plans tried, which saturates at the budget.
  std::optional<rules::Try> win;
};

// The trial-and-error solver: one run of a HillClimber with a steady hand and no aim assist.
SolverRun run_solver(const rules::Puzzle& puzzle, const PlayerView& view, Random random);

}  // namespace stonecutter::levels
