#pragma once

#include <memory>
#include <optional>
#include <string>

#include "levels/play/player_view.h"
#include "levels/random.h"
#include "rules/game.h"

namespace stonecutter::levels {

// A tidy puzzle, and perhaps a try that is believed to win it.
struct Draft {
  rules::Puzzle puzzle;
  std::optional<rules::Try> hint;
};

// The hint, if it is a legal try that wins without aim assist.
std::optional<rules::Try> winning_hint(const Draft& draft);

struct Solution {
  rules::Puzzle puzzle;  // With its par, in a game that has one.
  rules::Try win;
  double aim_tolerance = 0;  // Degrees either way by which the shot, or any one cut, may be off.
  bool pixel_exact = false;  // No win was found that survives an error of one pixel.
  bool free_win = false;     // It is won without playing.
  bool dull = false;         // Playable, but not worth generating.
};

// All that making levels needs to know of one game. It has no state: any thread may call it.
class Workshop {
 public:
  virtual ~Workshop() = default;

  // A new puzzle of roughly this difficulty, or nothing if this throw of the dice came out badly.
  [[nodiscard]] virtual std::optional<Draft> draft(int difficulty, Random& random) const = 0;

  // The best win found. The hint is replayed, not trusted. `effort` multiplies the search's budget.
  [[nodiscard]] virtual std::optional<Solution> solve(const Draft& draft, int effort,
                                                      Random random) const = 0;

  [[nodiscard]] virtual std::unique_ptr<PlayerView> view(const rules::Puzzle& puzzle) const = 0;

  // SVG elements, 1600 by 900, that show the puzzle and a legal try on it.
  [[nodiscard]] virtual std::string draw(const rules::Puzzle& puzzle,
                                         const std::optional<rules::Try>& attempt) const = 0;
};

const Workshop& workshop_of(rules::Game game);

inline const Workshop& workshop_of(const rules::Puzzle& puzzle) {
  return workshop_of(rules::game_of(puzzle));
}

}  // namespace stonecutter::levels
