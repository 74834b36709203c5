#include "bench/calibration/second_opinions.h"

#include "bench/calibration/rival.h"
#include "bench/calibration/statistics.h"
#include "games/birds/levels/solver.h"
#include "games/shapes/rules/grid.h"
#include "levels/plane.h"
#include "rules/math/angle.h"
#include "support/built_in_tools.h"

namespace stonecutter::bench {
namespace {

using rules::Int;

constexpr int kPlayersPerSkill = 20;
constexpr int kTenfold = 10;

// Tick by tick, with no aim assist.
bool survives_a_pixel_of_error(const birds::BirdsPuzzle& level, const birds::Shot& shot) {
  for (const Int x : {-1, 0, 1}) {
    for (const Int y : {-1, 0, 1}) {
      const birds::Shot off{shot.release_tick,
                            shot.velocity + (rules::Vec{x, y} * birds::kPixelOfPull)};
      if (birds::check(off)) return false;
      birds::Flight flight(level, off);
      while (!flight.landed()) flight.step();
      if (!flight.won()) return false;
    }
  }
  return true;
}

// Every degree, and every 2% of scale within a tenth of the one that matches the areas.
bool wins_uncut(const shapes::ShapesPuzzle& level) {
  const shapes::Grid grid(level.goal);
  const double matching = std::sqrt(levels::real_of(shapes::doubled_area(level.goal)) /
                                    levels::real_of(shapes::doubled_area(level.start)));
  const int reach = level.scale ? 10 : 0;
  for (Int rotation = 0; rotation < (level.rotate ? rules::kFullTurn : 1); rotation += 10) {
    for (int percent = 100 - reach; percent <= 100 + reach; percent += 2) {
      const Int scale = level.scale ? std::llround(matching * percent * 10) : shapes::kUnitScale;
      if (grid.difference(shapes::transformed(level.start, rotation, scale)) <=
          shapes::kWinningDifference)
        return true;
    }
  }
  return false;
}

}  // namespace

SecondOpinion second_opinion(const levels::ProvedLevel& level, levels::Random random) {
  const rules::Puzzle& puzzle = level.puzzle;
  const levels::Draft draft{puzzle, level.solution};
  const levels::LevelTools& tools = test::tools_of(puzzle);
  const auto view = tools.player_view(puzzle);
  const auto fresh = [&] { return levels::Random(random.bits()); };

  SecondOpinion opinion;
  opinion.difficulty_again = levels::prove(tools, draft, random.bits()).value().rating.difficulty;
  opinion.single_run_effort = levels::run_solver(puzzle, *view, fresh()).effort;
  Values rival_tries;
  for (int i = 0; i < kPlayersPerSkill; ++i) {
    for (const levels::Skill& skill : levels::kSkills) {
      rival_tries.push_back(
          levels::tries_to_win(Rival(*view, skill, fresh()), puzzle, kLongPatience));
    }
    opinion.average_player_tries.push_back(levels::tries_to_win(
        levels::SimulatedPlayer(*view, levels::kSkills[1], fresh()), puzzle, kLongPatience));
  }
  opinion.rival_tries = mean(rival_tries);

  if (puzzle.game == &shapes::game()) {
    const auto& own = puzzle.value.as<shapes::ShapesPuzzle>();
    opinion.wins_uncut = wins_uncut(own);
    opinion.par_beaten = tools.solve(puzzle, &level.solution, kTenfold, fresh())
                             .value()
                             .puzzle.value.as<shapes::ShapesPuzzle>()
                             .par < own.par;
  } else {
    opinion.pixel_exact = !survives_a_pixel_of_error(puzzle.value.as<birds::BirdsPuzzle>(),
                                                     level.solution.as<birds::Shot>());
  }
  return opinion;
}

}  // namespace stonecutter::bench
