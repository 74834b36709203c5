#include "levels/rating.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "levels/play/simulated_player.h"

namespace stonecutter::levels {
namespace {

constexpr std::size_t kSolverRuns = 16;
constexpr int kPlayersPerSkill = 16;
constexpr int kPatience = 12;
constexpr double kSolverWeight = 0.2;
// Efforts well under this are all alike to a player, who weighs as many plans before a try.
constexpr double kEffortOfOneTry = 6;
// The blend of the two measures that is difficulty 1000. Nothing reaches 1, where no player wins.
constexpr double kHardestBlend = 0.78;

// The standard deviation of the difficulty that one player of each skill suggests.
constexpr double kSpreadOfOneHeat = 250;
constexpr int kMostHeats = 6;

struct SolverMeasure {
  int median_effort;
  double hardness;  // From 0 to 1, here and below.
};

struct PlayerMeasure {
  double first_try_chance;
  double typical_tries;
  double hardness;
};

SolverMeasure measure_solver(const rules::Puzzle& puzzle, const PlayerView& view,
                             const Random& random) {
  std::array<int, kSolverRuns> efforts{};
  double sum = 0;
  for (std::size_t run = 0; run < kSolverRuns; ++run) {
    efforts[run] = run_solver(puzzle, view, random.fork(run)).effort;
    sum += std::log1p((efforts[run] - 1) / kEffortOfOneTry);
  }
  std::ranges::sort(efforts);
  // The lower median saturates exactly when most runs do.
  return {efforts[(kSolverRuns - 1) / 2],
          sum / kSolverRuns / std::log1p((kSolverBudget - 1) / kEffortOfOneTry)};
}

int tries_of(const Skill& skill, const rules::Puzzle& puzzle, const PlayerView& view,
             Random& random) {
  return tries_to_win(SimulatedPlayer(view, skill, Random(random.bits())), puzzle, kPatience);
}

double hardness_of_tries(double mean_log_tries) { return mean_log_tries / std::log(kPatience + 1); }

int difficulty_of_blend(double blend) {
  return static_cast<int>(
      std::lround(std::clamp(blend / kHardestBlend, 0.0, 1.0) * rules::kMaxDifficulty));
}

PlayerMeasure measure_players(const rules::Puzzle& puzzle, const PlayerView& view, Random random) {
  constexpr double kPlayers = kSkills.size() * kPlayersPerSkill;
  double first_tries = 0;
  double log_tries = 0;
  for (const Skill& skill : kSkills) {
    for (int i = 0; i < kPlayersPerSkill; ++i) {
      const int tries = tries_of(skill, puzzle, view, random);
      first_tries += tries == 1 ? 1 : 0;
      log_tries += std::log(tries);
    }
  }
  return {first_tries / kPlayers, std::exp(log_tries / kPlayers),
          hardness_of_tries(log_tries / kPlayers)};
}

}  // namespace

Rating rate(const Solution& solution, const PlayerView& view, Random random) {
  const SolverMeasure solver = measure_solver(solution.puzzle, view, random.fork("solver"));
  const PlayerMeasure players = measure_players(solution.puzzle, view, random.fork("players"));
  const double blend = std::lerp(players.hardness, solver.hardness, kSolverWeight);
  const bool off_the_scale = solver.median_effort == kSolverBudget || solution.pixel_exact;
  return {off_the_scale ? rules::kMaxDifficulty : difficulty_of_blend(blend), solver.median_effort,
          players.first_try_chance, players.typical_tries, solution.aim_tolerance};
}

bool shows_promise(const rules::Puzzle& puzzle, const PlayerView& view, const Wanted& wanted,
                   Random random) {
  const auto scale = std::views::iota(0, rules::kMaxDifficulty + 1);
  if (std::ranges::all_of(scale, wanted)) return true;
  double log_tries = 0;
  for (int heats = 1; heats <= kMostHeats; ++heats) {
    for (const Skill& skill : kSkills) {
      log_tries += std::log(tries_of(skill, puzzle, view, random));
    }
    const int estimate = difficulty_of_blend(hardness_of_tries(log_tries / kSkills.size() / heats));
    const double doubt = kSpreadOfOneHeat / std::sqrt(heats);
    if (std::ranges::none_of(
            scale, [&](int own) { return std::abs(own - estimate) <= doubt && wanted(own); })) {
      return false;
    }
  }
  return true;
}

}  // namespace stonecutter::levels
