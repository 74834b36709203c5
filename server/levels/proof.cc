#include "levels/proof.h"

#include <utility>

#include "rules/canonical.h"

namespace stonecutter::levels {
namespace {

// A designer's level is worth a longer search than one of the generator's countless drafts.
constexpr int kEffortWithoutHint = 4;

Random random_for(const rules::Puzzle& puzzle, std::uint64_t seed) {
  return Random(seed).fork(rules::canonical_bytes(puzzle));
}

// Players are told the par, and until the solver has set it, the hint is the shortest win known.
rules::Puzzle with_par_of_hint(Draft draft) {
  if (auto* level = std::get_if<rules::shapes::Level>(&draft.puzzle)) {
    level->par = std::ssize(std::get<rules::shapes::Cuts>(draft.hint.value()).lines);
  }
  return std::move(draft.puzzle);
}

ProvedLevel rated(Solution solution, std::uint64_t seed) {
  const Rating rating = rate(solution, random_for(solution.puzzle, seed));
  return {std::move(solution.puzzle), std::move(solution.win), rating};
}

}  // namespace

tl::expected<Solution, std::string> solve(const Draft& draft, std::uint64_t seed) {
  const Workshop& workshop = workshop_of(draft.puzzle);
  auto solution =
      workshop.solve(draft, draft.hint ? 1 : kEffortWithoutHint, random_for(draft.puzzle, seed));
  if (solution && rules::judge(solution->puzzle, solution->win, false).won) return *solution;
  const bool birds = rules::game_of(draft.puzzle) == rules::Game::kBirds;
  return tl::unexpected(std::string(birds ? "no winning shot found" : "no winning cuts found") +
                        (draft.hint ? ", and the solution given does not win"
                                    : "; if you know a win, give it as the level's solution"));
}

tl::expected<ProvedLevel, std::string> prove(const Draft& draft, std::uint64_t seed) {
  auto solution = solve(draft, seed);
  if (!solution) return tl::unexpected(solution.error());
  if (solution->free_win) {
    return tl::unexpected<std::string>("it is won with no cut; make the goal less like the start");
  }
  return rated(std::move(*solution), seed);
}

std::optional<ProvedLevel> generate_one(rules::Game game, int difficulty, const Wanted& wanted,
                                        Random random) {
  const auto draft = workshop_of(game).draft(difficulty, random);
  if (!draft || !shows_promise(with_par_of_hint(*draft), wanted, random)) return std::nullopt;
  auto solution = solve(*draft);
  if (!solution || solution->free_win || solution->dull) return std::nullopt;
  return rated(std::move(*solution), 0);
}

}  // namespace stonecutter::levels
