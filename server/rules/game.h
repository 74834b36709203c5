#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>

#include "games/birds/rules/judge.h"
#include "games/shapes/rules/judge.h"

// Every game behind one interface. Code outside a game's own folders needs no more than this.
namespace stonecutter::rules {

inline constexpr int kRulesVersion = 1;
inline constexpr int kMaxDifficulty = 1'000;

// The numbers are hashed, stored and sent: they never change.
enum class Game : std::uint8_t { kBirds = 1, kShapes = 2 };
inline constexpr std::array kGames{Game::kBirds, Game::kShapes};

// A level's geometry. The alternatives are in the order of kGames.
using Puzzle = std::variant<birds::Level, shapes::Level>;

// A move that is played on the puzzle itself.
using Try = std::variant<birds::Shot, shapes::Cuts>;

// The moves that every game shares. Their order is hashed: it never changes.
enum class Command : std::uint8_t { kSkip, kRobot, kResign };

using Move = std::variant<Try, Command>;

struct Verdict {
  bool won = false;
  bool halves_points = false;  // A win that is not perfect, in a game that has a par.
  Try played;
  std::variant<birds::Verdict, shapes::Verdict> detail;
};

constexpr std::size_t index_of(Game game) { return static_cast<std::size_t>(game) - 1; }
constexpr Game game_of(const Puzzle& puzzle) { return kGames[puzzle.index()]; }
std::string_view name_of(Game game);

// Brings a puzzle as given into its canonical form, or says why it is not valid.
[[nodiscard]] Check tidy(Puzzle& puzzle);

// The puzzle must be tidy, here and below.
[[nodiscard]] Check check(const Puzzle& puzzle, const Try& attempt);

// What a run asks of a try on top of `check`.
[[nodiscard]] Check check_budget(const Puzzle& puzzle, const Try& attempt);

// 0 in a game that has none.
Int par_of(const Puzzle& puzzle);

// The try must have passed `check`.
Verdict judge(const Puzzle& puzzle, const Try& attempt, bool assist);

}  // namespace stonecutter::rules
