#include "bench/learning/stock.h"

#include "bench/calibration/rival.h"
#include "bench/learning/stranger.h"
#include "games/birds/rules/game.h"
#include "games/birds/rules/shot.h"
#include "games/shapes/rules/judge.h"
#include "levels/generate.h"
#include "levels/parallel.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kLevels = 1'000;
constexpr int kEncounters = 32;
// As many as a run gives.
constexpr int kTriesPlayed = 5;

Encounter play_out(auto player, const rules::Puzzle& puzzle, bool assist) {
  for (int misses = 0; misses < kTriesPlayed; ++misses) {
    const rules::Verdict verdict = rules::judge(puzzle, player.next_try(), assist);
    if (verdict.won) return {misses, verdict.percent};
  }
  return {Encounter::kNeverWins};
}

// The try, a little further from the solution.
rules::Try nudged_once(const rules::Puzzle& puzzle, const rules::Try& attempt) {
  if (puzzle.game == &birds::game()) {
    birds::Shot shot = attempt.as<birds::Shot>();
    shot.velocity = {shot.velocity.x - (shot.velocity.y / 500),
                     shot.velocity.y + (shot.velocity.x / 500)};
    return shot;
  }
  shapes::Cuts cuts = attempt.as<shapes::Cuts>();
  for (rules::Vec* end : {&cuts.lines.back().a, &cuts.lines.back().b})
    *end = {end->x + 50, end->y + 30};
  return cuts;
}

// As far off as still wins: with aim assist, a shot that only the assist saves.
rules::Try nudged(const rules::Puzzle& puzzle, rules::Try attempt, bool assist) {
  constexpr int kMostNudges = 200;
  for (int i = 0; i < kMostNudges; ++i) {
    const rules::Try further = nudged_once(puzzle, attempt);
    if (rules::check(puzzle, further) || !rules::judge(puzzle, further, assist).won) break;
    attempt = further;
  }
  return attempt;
}

// A solver that sees only the puzzle plays the same try for ever.
Encounter solver_on(const levels::ProvedLevel& level, const std::optional<rules::Try>& attempt,
                    bool assist) {
  if (!attempt || rules::check_in_run(level.puzzle, *attempt)) return {Encounter::kNeverWins};
  const rules::Verdict verdict = rules::judge(level.puzzle, *attempt, assist);
  return {verdict.won ? 0 : Encounter::kNeverWins, verdict.percent};
}

}  // namespace

Stock::Stock(const levels::LevelTools& tools) : tools_(&tools), levels_(kLevels) {
  const auto made = levels::generate({&tools, kLevels, {}, 77}).value();
  levels::parallel_for(kLevels, 0, [&](std::size_t i) {
    const rules::Puzzle& puzzle = made[i].puzzle;
    const auto view = tools.player_view(puzzle);
    const auto solution = levels::solve(tools, {puzzle}, 1);
    const auto solved = solution ? std::optional(solution->win) : std::nullopt;
    levels_[i].rated = made[i].rating.difficulty;
    levels::Random random(i);
    for (const bool assist : {true, false}) {
      const auto add = [&](Hand hand, Encounter encounter) {
        levels_[i].encounters[{hand, assist}].push_back(encounter);
      };
      add(Hand::kSolver, solver_on(made[i], solved, assist));
      add(Hand::kNudgedSolver,
          solver_on(made[i], solved ? nudged(puzzle, *solved, assist) : solved, assist));
      if (!assist && tools.assist_help == 0) break;
      for (int round = 0; round < kEncounters; ++round) {
        for (std::size_t skill = 0; skill < levels::kSkills.size(); ++skill) {
          const levels::SimulatedPlayer player(*view, levels::kSkills[skill],
                                               levels::Random(random.bits()));
          add(static_cast<Hand>(skill), play_out(player, puzzle, assist));
        }
        const Rival rival(*view, levels::kSkills.back(), levels::Random(random.bits()));
        add(Hand::kRivalExpert, play_out(rival, puzzle, assist));
        const Stranger stranger(*view, levels::kSkills.back(), levels::Random(random.bits()));
        add(Hand::kStrangerExpert, play_out(stranger, puzzle, assist));
      }
    }
  });
  std::vector<service::LevelEntry> entries(size());
  for (std::size_t level = 0; level < size(); ++level)
    entries[level] = {.number = static_cast<service::LevelNumber>(level),
                      .difficulty = rated(level)};
  index_.apply(entries);
}

Encounter Stock::draw(std::size_t level, Hand hand, bool assist, levels::Random& random) const {
  const auto& played =
      levels_[level / kCopies].encounters.at({hand, assist || tools_->assist_help == 0});
  return played[random.below(played.size())];
}

}  // namespace stonecutter::bench
