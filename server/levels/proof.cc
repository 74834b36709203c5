#include "levels/proof.h"

#include <utility>

namespace stonecutter::levels {
namespace {

// A designer's level is worth a longer search than one of the generator's countless drafts.
constexpr int kEffortWithoutHint = 4;

Random random_for(const rules::Puzzle& puzzle, std::uint64_t seed) {
  return Random(seed).fork(rules::canonical_bytes(puzzle));
}

// Where there are no simulated players, the solver is asked only for what the draft lacks.
std::optional<Solution> given_or_solved(const LevelTools& tools, const Draft& draft,
                                        const std::optional<rules::Try>& known) {
  const bool full = known && rules::judge(draft.puzzle, *known, false).percent == 100;
  std::optional<Solution> solution;
  if (tools.solve && !(full && draft.difficulty))
    solution = tools.solve(draft.puzzle, nullptr, 1, random_for(draft.puzzle, 0));
  if (!solution && known) solution = Solution{draft.puzzle, *known};
  if (full) solution->win = *known;
  if (solution && draft.difficulty) solution->difficulty = draft.difficulty;
  return solution;
}

std::optional<Solution> best_win(const LevelTools& tools, const Draft& draft, std::uint64_t seed) {
  const std::optional<rules::Try> known = winning_hint(draft);
  if (!tools.solve || !tools.player_view) return given_or_solved(tools, draft, known);
  return tools.solve(draft.puzzle, known ? &*known : nullptr, draft.hint ? 1 : kEffortWithoutHint,
                     random_for(draft.puzzle, seed));
}

tl::expected<ProvedLevel, std::string> rated(const LevelTools& tools, Solution solution,
                                             std::uint64_t seed) {
  if (!tools.player_view && !solution.difficulty)
    return tl::unexpected(tools.cannot("rate levels; give the level a difficulty from 1 to 1000"));
  const Rating rating = tools.player_view ? rate(solution, *tools.player_view(solution.puzzle),
                                                 random_for(solution.puzzle, seed))
                                          : Rating{*solution.difficulty};
  return ProvedLevel{std::move(solution.puzzle), std::move(solution.win), rating};
}

}  // namespace

tl::expected<Solution, std::string> solve(const LevelTools& tools, const Draft& draft,
                                          std::uint64_t seed) {
  if (auto solution = best_win(tools, draft, seed)) {
    const rules::Verdict verdict = rules::judge(solution->puzzle, solution->win, false);
    // A robot plays it.
    if (verdict.won && verdict.percent < 100)
      return tl::unexpected<std::string>("its solution does not earn all the points");
    if (verdict.won) return std::move(*solution);
    if (!tools.player_view)
      return tl::unexpected<std::string>("the solver's solution does not win");
  }
  return tl::unexpected((tools.solve ? tools.no_win_found : tools.cannot("solve levels")) +
                        (draft.hint ? ", and the solution given does not win"
                                    : "; if you know a win, give it as the level's solution"));
}

tl::expected<ProvedLevel, std::string> prove(const LevelTools& tools, const Draft& draft,
                                             std::uint64_t seed) {
  auto solution = solve(tools, draft, seed);
  if (!solution) return tl::unexpected(solution.error());
  if (solution->free_win) return tl::unexpected(tools.won_without_playing);
  return rated(tools, std::move(*solution), seed);
}

std::optional<ProvedLevel> generate_one(const LevelTools& tools, int difficulty,
                                        const Wanted& wanted, Random random) {
  const auto draft = tools.draft(difficulty, random);
  if (!draft) return std::nullopt;
  if (tools.player_view &&
      !shows_promise(draft->puzzle, *tools.player_view(draft->puzzle), wanted, random))
    return std::nullopt;
  auto solution = solve(tools, *draft);
  if (!solution || solution->free_win || solution->dull) return std::nullopt;
  auto proved = rated(tools, std::move(*solution), 0);
  return proved ? std::optional(std::move(*proved)) : std::nullopt;
}

}  // namespace stonecutter::levels
