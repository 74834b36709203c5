#include "games/shapes/levels/solver.h"

#include <algorithm>
#include <array>
#include <utility>

#include "games/shapes/levels/shapes_view.h"
#include "games/shapes/rules/grid.h"
#include "levels/play/hill_climber.h"

namespace stonecutter::shapes {
namespace {

constexpr int kClimbSteps = 500;
constexpr int kClimbsPerEffort = 4;
constexpr int kPolishSteps = 150;
// Plans that look worse than this are not worth the grid's time.
constexpr double kPromising = 1.25;
// The numbers of cuts to try in turn when no win is known.
constexpr std::array<std::size_t, 9> kFirstWinCuts{1, 2, 3, 4, 6, 8, 12, 20, kMaxCuts};

// A level is dull if doing nothing, or one cut under par, all but wins. So is one whose par is a
// fluke: a piece that scrapes through without looking like the goal.
constexpr Int kFarWithNoCut = 190;
constexpr Int kFarUnderPar = 128;
constexpr Int kComfortableWin = 55;

struct Attempt {
  Cuts cuts;
  Int difference = 1'000;

  [[nodiscard]] bool wins() const { return difference <= kWinningDifference; }
};

class Solver {
 public:
  Solver(const ShapesPuzzle& level, int effort, Random random)
      : level_(level), grid_(level.goal), effort_(effort), random_(random) {}

  Attempt without_cuts() { return polished(ShapesView(level_, 0), {}); }

  // The nearest that `count` cuts come. `longer`, a win with one cut more, suggests where to look.
  Attempt with_cuts(std::size_t count, const Cuts* longer) {
    const ShapesView view(level_, count);
    const Plan longer_plan = longer != nullptr ? view.plan_of(*longer) : Plan{};
    const int omissions = static_cast<int>(longer_plan.size() / 2);
    Attempt best;
    for (int climb = 0; climb < (omissions + kClimbsPerEffort) * effort_; ++climb) {
      HillClimber climber(view, Random(random_.bits()));
      const bool from_longer = climb < omissions * effort_;
      if (from_longer) climber.start_from(without_cut(longer_plan, climb % omissions));
      const int steps = from_longer ? kClimbSteps / 4 : kClimbSteps;
      for (int step = 0; step < steps; ++step) climber.step();
      if (climber.best().miss > kPromising) continue;
      Attempt attempt = polished(view, climber.best().plan);
      if (attempt.difference < best.difference) best = std::move(attempt);
      if (best.difference <= kComfortableWin) break;
    }
    return best;
  }

 private:
  static Plan without_cut(Plan plan, std::ptrdiff_t index) {
    plan.erase(plan.begin() + (2 * index), plan.begin() + (2 * index) + 2);
    return plan;
  }

  // Adjusts the cuts, and the rotation and scale with them, against the grid itself.
  Attempt polished(const ShapesView& view, Plan plan) {
    const auto attempt_at = [&](const Plan& numbers) {
      auto [cuts, piece] =
          view.carry_out({numbers.begin() + 2, numbers.end()}, numbers[0], numbers[1]);
      const Int difference = grid_.difference(transformed(piece, cuts.rotation, cuts.scale));
      return Attempt{std::move(cuts), difference};
    };
    const bool adjustable = !plan.empty() || level_.rotate || level_.scale;
    plan.insert(plan.begin(), 2, 0);
    Attempt best = attempt_at(plan);
    for (int step = 0; adjustable && step < kPolishSteps && best.difference > 0; ++step) {
      Plan next = nudged(plan, random_.log_uniform(0.15, 1.5), random_);
      if (Attempt attempt = attempt_at(next); attempt.difference <= best.difference) {
        best = std::move(attempt);
        plan = std::move(next);
      }
    }
    return best;
  }

  const ShapesPuzzle& level_;
  Grid grid_;
  int effort_;
  Random random_;
};

// Turns each cut in turn about its point nearest the piece's centre.
double aim_tolerance(const ShapesPuzzle& level, const Cuts& win) {
  constexpr double kStep = 0.5;
  int tolerated = win.lines.empty() ? 0 : 90;
  for (std::size_t i = 0; i < win.lines.size(); ++i) {
    const Point along = point_of(win.lines[i].b - win.lines[i].a);
    const Point a = point_of(win.lines[i].a);
    const Point foot = a - (along * (dot(a, along) / dot(along, along)));
    const auto still_wins = [&](double degrees) {
      const Point half = std::polar(40'000.0, std::arg(along) + (degrees * kDegree));
      Cuts turned = win;
      turned.lines[i] = {nearest_vec(foot - half), nearest_vec(foot + half)};
      return !check(level, turned) && judge(level, turned).won;
    };
    int steps = 0;
    while (steps < tolerated && still_wins((steps + 1) * kStep) &&
           still_wins(-(steps + 1) * kStep)) {
      ++steps;
    }
    tolerated = steps;
  }
  return tolerated * kStep;
}

Solution solution_of(ShapesPuzzle level, const Cuts& win, bool dull) {
  level.par = std::ssize(win.lines);
  const double tolerance = aim_tolerance(level, win);
  return {std::move(level), win, tolerance, false, win.lines.empty(), dull};
}

}  // namespace

std::optional<Solution> solve(const ShapesPuzzle& level, const Cuts* known, int effort,
                              Random random) {
  Solver solver(level, effort, random);
  const Attempt idle = solver.without_cuts();
  if (idle.wins()) return solution_of(level, idle.cuts, true);

  Attempt best;
  if (known != nullptr) best = {*known, judge(level, *known).difference};
  for (const std::size_t count : kFirstWinCuts) {
    if (!best.wins()) best = solver.with_cuts(count, nullptr);
  }
  if (!best.wins()) return std::nullopt;

  Attempt shorter = idle;
  while (best.cuts.lines.size() > 1) {
    shorter = solver.with_cuts(best.cuts.lines.size() - 1, &best.cuts);
    if (!shorter.wins()) break;
    best = std::exchange(shorter, idle);
  }
  return solution_of(level, best.cuts,
                     idle.difference < kFarWithNoCut || shorter.difference < kFarUnderPar ||
                         best.difference > kComfortableWin);
}

}  // namespace stonecutter::shapes
