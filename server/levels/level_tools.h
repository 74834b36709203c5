#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "levels/plane.h"
#include "levels/play/player_view.h"
#include "levels/random.h"
#include "rules/game.h"

namespace stonecutter::levels {

// A tidy puzzle, and what is believed of it.
struct Draft {
  rules::Puzzle puzzle;
  std::optional<rules::Try> hint;  // A try that should win.
  std::optional<int> difficulty;   // It counts only in a game that has no simulated players.
};

// The hint, if it is a legal try that wins without assist.
std::optional<rules::Try> winning_hint(const Draft& draft);

struct Solution {
  rules::Puzzle puzzle;  // With its par, in a game that has one.
  rules::Try win;
  double aim_tolerance = 0;       // Degrees either way by which any one part of the try may be off.
  bool pixel_exact = false;       // No win was found that survives an error of one pixel.
  bool free_win = false;          // It is won without playing.
  bool dull = false;              // Playable, but not worth generating.
  std::optional<int> difficulty;  // From the solver of a game that has no simulated players.
};

inline constexpr Point kPictureSize{1'600, 900};

// What a game can do besides judging. Each ability may be null, and whatever needs it then says so.
// Any thread may call them.
struct LevelTools {
  const rules::Game* game = nullptr;

  // A new puzzle of roughly this difficulty, or nothing if this throw of the dice came out badly.
  std::function<std::optional<Draft>(int difficulty, Random& random)> draft;
  // The best win found. `known` wins, or is null. `effort` multiplies the search's budget.
  std::function<std::optional<Solution>(const rules::Puzzle&, const rules::Try* known, int effort,
                                        Random random)>
      solve;
  // For simulated players, who rate levels and play as bots.
  std::function<std::unique_ptr<PlayerView>(const rules::Puzzle&)> player_view;
  // SVG elements, of kPictureSize, that show the puzzle and a legal try on it, which may be null.
  std::function<std::string(const rules::Puzzle&, const rules::Try*)> draw;
  // How much aim assist raises the log-odds of a win.
  double assist_help = 0;
  // For fair play, until real players set the bar: the best plausible skill, on the scale of
  // learning/scale.h, and the best plausible score in endless play. Both should lie above what the
  // simulated expert reaches in scripts/bench fair_play, which errs towards the player.
  std::optional<double> best_skill;
  std::optional<int> best_endless_score;

  // After so many drafts in a row of other difficulties, one is taken to be out of reach.
  std::size_t most_attempts_in_vain = 50'000;

  // Why a level is not fit, in the game's words.
  std::string no_win_found = "no win found";
  std::string won_without_playing = "it is won without playing";

  // The error of whatever needs an ability that is null. `ability` reads on from "cannot".
  [[nodiscard]] std::string cannot(std::string_view ability) const {
    return "the game " + game->name() + " cannot " + std::string(ability);
  }
};

// From 0 to 1.
constexpr double hardness_of(int difficulty) {
  return static_cast<double>(difficulty) / rules::kMaxDifficulty;
}

// For a game to take back a try of its own, which may be null.
template <typename Own>
const Own* own_try(const rules::Try* attempt) {
  return attempt != nullptr ? &attempt->as<Own>() : nullptr;
}

}  // namespace stonecutter::levels
