#include "games/birds/levels/solver.h"

#include <algorithm>
#include <array>

#include "games/birds/levels/birds_view.h"
#include "games/birds/levels/sweep.h"
#include "games/birds/rules/leap.h"
#include "levels/play/hill_climber.h"

namespace stonecutter::birds {
namespace {

constexpr std::size_t kEnoughWins = 6;
constexpr int kRunsPerEffort = 12;
constexpr int kWidestMargin = 12;

bool wins(const BirdsPuzzle& level, const Shot& shot) {
  return within_launch_speed(shot.velocity) && leap_through(level, shot).won();
}

// How many of `shot_at(1)`, `shot_at(2)`, ... win before the first that does not.
int winning_steps(const BirdsPuzzle& level, int limit, const auto& shot_at) {
  int steps = 0;
  while (steps < limit && wins(level, shot_at(steps + 1))) ++steps;
  return steps;
}

int winning_steps_along(const BirdsPuzzle& level, const Shot& shot, Point stride, int limit) {
  return winning_steps(level, limit, [&](int step) {
    return Shot{shot.release_tick, shot.velocity + nearest_vec(stride * real_of(step))};
  });
}

Shot centred(const BirdsPuzzle& level, Shot shot) {
  constexpr int kLimit = 4 * kWidestMargin;
  for (const Point direction : {Point(1, -1), Point(1, 1), Point(1, 0), Point(0, 1)}) {
    const Point stride = direction * (kPixelOfPull / 2.0);
    const int lead = winning_steps_along(level, shot, stride, kLimit) -
                     winning_steps_along(level, shot, -stride, kLimit);
    shot.velocity = shot.velocity + nearest_vec(stride * real_of(lead / 2));
  }
  return shot;
}

// The pixels by which the pull may be off in any of eight directions.
int margin(const BirdsPuzzle& level, const Shot& shot) {
  constexpr std::array<Vec, 8> kAround{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  int pixels = kWidestMargin;
  for (const Vec direction : kAround) {
    pixels = winning_steps_along(level, shot, point_of(direction * kPixelOfPull), pixels);
  }
  return pixels;
}

double aim_tolerance(const BirdsPuzzle& level, const Shot& shot) {
  constexpr double kStep = 0.05;
  int steps = 400;
  for (const double turn : {kStep * kDegree, -kStep * kDegree}) {
    steps = winning_steps(level, steps, [&](int step) {
      return Shot{shot.release_tick,
                  legal_velocity(point_of(shot.velocity) * std::polar(1.0, turn * step))};
    });
  }
  return steps * kStep;
}

std::vector<Shot> trial_and_error(const BirdsPuzzle& level, int runs, Random& random) {
  const BirdsView aiming(level);
  std::vector<Shot> found;
  for (int run = 0; run < runs && found.size() < kEnoughWins; ++run) {
    if (const auto win = run_solver(level, aiming, Random(random.bits())).win) {
      found.push_back(win->as<Shot>());
    }
  }
  return found;
}

}  // namespace

std::vector<Shot> brute_force(const BirdsPuzzle& level, Int spacing, std::size_t enough) {
  return sweep(spacing, enough, [&](const Shot& shot) { return wins(level, shot); });
}

std::optional<Solution> solve(const BirdsPuzzle& level, const Shot* known, int effort,
                              Random random) {
  std::vector<Shot> found = trial_and_error(level, kRunsPerEffort * effort, random);
  if (found.empty()) {
    found = brute_force(level, std::max<Int>(1, kSweepSpacing / effort), kEnoughWins);
  }
  if (known != nullptr) found.push_back(*known);
  if (found.empty()) return std::nullopt;

  Shot best;
  int best_margin = -1;
  for (const Shot& win : found) {
    const Shot shot = centred(level, win);
    if (const int own = margin(level, shot); own > best_margin) {
      best = shot;
      best_margin = own;
    }
  }
  // In a thin, bent region, centring can lose the margin that a given shot already had.
  const bool dull = best_margin == 0;
  const bool known_is_better = dull && known != nullptr && margin(level, *known) > 0;
  if (known_is_better) best = *known;
  return Solution{level, best, aim_tolerance(level, best), dull && !known_is_better, false, dull};
}

}  // namespace stonecutter::birds
