#include "levels/rating.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "levels/play/player.h"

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

struct SolverMeasure {
  int median_effort;
  double hardness;  // From 0 to 1, here and below.
};

struct PlayerMeasure {
  double first_try_chance;
  double typical_tries;
  double hardness;
};

SolverMeasure measure_solver(const rules::Puzzle& puzzle, const Challenge& challenge,
                             const Random& random) {
  std::array<int, kSolverRuns> efforts{};
  double sum = 0;
  for (std::size_t run = 0; run < kSolverRuns; ++run) {
    efforts[run] = run_solver(puzzle, challenge, random.fork(run)).effort;
    sum += std::log1p((efforts[run] - 1) / kEffortOfOneTry);
  }
  std::ranges::sort(efforts);
  // The lower median saturates exactly when most runs do.
  return {efforts[(kSolverRuns - 1) / 2],
          sum / kSolverRuns / std::log1p((kSolverBudget - 1) / kEffortOfOneTry)};
}

PlayerMeasure measure_players(const rules::Puzzle& puzzle, const Challenge& challenge,
                              Random random) {
  constexpr double kPlayers = kSkills.size() * kPlayersPerSkill;
  double first_tries = 0;
  double log_tries = 0;
  for (const Skill& skill : kSkills) {
    for (int i = 0; i < kPlayersPerSkill; ++i) {
      const int tries =
          tries_to_win(Player(challenge, skill, Random(random.bits())), puzzle, kPatience);
      first_tries += tries == 1 ? 1 : 0;
      log_tries += std::log(tries);
    }
  }
  return {first_tries / kPlayers, std::exp(log_tries / kPlayers),
          log_tries / kPlayers / std::log(kPatience + 1)};
}

}  // namespace

Rating rate(const Solution& solution, Random random) {
  const auto challenge = workshop_of(solution.puzzle).challenge(solution.puzzle);
  const SolverMeasure solver = measure_solver(solution.puzzle, *challenge, random.fork("solver"));
  const PlayerMeasure players =
      measure_players(solution.puzzle, *challenge, random.fork("players"));
  const double blend = std::lerp(players.hardness, solver.hardness, kSolverWeight);
  const bool off_the_scale = solver.median_effort == kSolverBudget || solution.pixel_exact;
  const double share = off_the_scale ? 1 : std::min(1.0, blend / kHardestBlend);
  return {static_cast<int>(std::lround(share * rules::kMaxDifficulty)), solver.median_effort,
          players.first_try_chance, players.typical_tries, solution.aim_tolerance};
}

}  // namespace stonecutter::levels
