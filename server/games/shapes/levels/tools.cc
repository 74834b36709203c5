#include "games/shapes/levels/draft.h"
#include "games/shapes/levels/picture.h"
#include "games/shapes/levels/shapes_view.h"
#include "games/shapes/levels/solver.h"
#include "games/shapes/room.h"
#include "games/shapes/rules/game.h"

namespace stonecutter::shapes {

const LevelTools& Room::tools() {
  static const LevelTools only{
      .game = &game(),
      .draft = [](int difficulty,
                  Random& random) { return draft(hardness_of(difficulty), random); },
      .solve =
          [](const Puzzle& puzzle, const Try* known, int effort, Random random) {
            return solve(puzzle.value.as<ShapesPuzzle>(), own_try<Cuts>(known), effort, random);
          },
      .player_view =
          [](const Puzzle& puzzle) {
            return std::make_unique<ShapesView>(puzzle.value.as<ShapesPuzzle>());
          },
      .draw =
          [](const Puzzle& puzzle, const Try* attempt) {
            return draw(puzzle.value.as<ShapesPuzzle>(), own_try<Cuts>(attempt));
          },
      .best_skill = 0.4,
      .best_endless_score = 95'000,
      .no_win_found = "no winning cuts found",
      .won_without_playing = "it is won with no cut; make the goal less like the start"};
  return only;
}

}  // namespace stonecutter::shapes
