#include "games/birds/levels/birds_view.h"
#include "games/birds/levels/draft.h"
#include "games/birds/levels/picture.h"
#include "games/birds/levels/solver.h"
#include "games/birds/room.h"
#include "games/birds/rules/game.h"

namespace stonecutter::birds {

const LevelTools& Room::tools() {
  static const LevelTools only{
      .game = &game(),
      .draft = [](int difficulty,
                  Random& random) { return draft(hardness_of(difficulty), random); },
      .solve =
          [](const Puzzle& puzzle, const Try* known, int effort, Random random) {
            return solve(puzzle.value.as<BirdsPuzzle>(), own_try<Shot>(known), effort, random);
          },
      .player_view =
          [](const Puzzle& puzzle) {
            return std::make_unique<BirdsView>(puzzle.value.as<BirdsPuzzle>());
          },
      .draw =
          [](const Puzzle& puzzle, const Try* attempt) {
            return draw(puzzle.value.as<BirdsPuzzle>(), own_try<Shot>(attempt));
          },
      .assist_help = 1.35,
      .best_skill = 0.4,
      .best_endless_score = 26'000,
      .no_win_found = "no winning shot found"};
  return only;
}

}  // namespace stonecutter::birds
