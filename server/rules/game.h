#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "rules/fault.h"
#include "rules/opaque.h"

// What a game is to the code that all games share. Each one's own rules are under games/.
namespace stonecutter::rules {

inline constexpr int kMaxDifficulty = 1'000;

class Game;

// Bytes for so many lists and two numbers.
constexpr std::size_t capacity_for(std::size_t lists) {
  const std::size_t words = ((lists * sizeof(std::vector<Int>)) + sizeof(Int) - 1) / sizeof(Int);
  return (words + 2) * sizeof(Int);
}

// What a level asks of its player: all of it but its id, rating and solution.
struct Puzzle {
  using Value = Opaque<Puzzle, capacity_for(2)>;

  const Game* game = nullptr;
  Value value;

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

// One whole attempt at a puzzle.
using Try = Opaque<struct TryKind, capacity_for(1)>;

struct Verdict {
  using Detail = Opaque<Verdict, capacity_for(1)>;

  bool won = false;
  int percent = 100;     // Of the level's points that a win earns, from 1.
  Int milliseconds = 0;  // The least that a player needs to make the try.
  Try played;            // The try as given, unless assist changed it.
  Detail detail;         // What else the player is told.
  Check fault;           // From a game that learns only in judging that a try is malformed.
};

// It has no state: any thread may call it.
class Game {
 public:
  struct Identity {
    std::string name;   // In requests, the names of boards, receipts and the store.
    std::string title;  // For people.
    int version = 1;    // Within one version, no verdict ever changes.
    // What the chains of export format 1 hash in place of the name. 0 for any later game.
    int format1_number = 0;
  };

  explicit Game(Identity identity) : identity_(std::move(identity)) {}
  virtual ~Game() = default;

  [[nodiscard]] const std::string& name() const { return identity_.name; }
  [[nodiscard]] const std::string& title() const { return identity_.title; }
  [[nodiscard]] int version() const { return identity_.version; }
  [[nodiscard]] int format1_number() const { return identity_.format1_number; }

  // Brings a puzzle as given into its canonical form, or says why it is not valid. Every other
  // method takes a tidy one.
  [[nodiscard]] virtual Check tidy(Puzzle& puzzle) const = 0;
  [[nodiscard]] virtual Check check(const Puzzle& puzzle, const Try& attempt) const = 0;
  // The try must have passed `check`.
  [[nodiscard]] virtual Verdict judge(const Puzzle& puzzle, const Try& attempt,
                                      bool assist) const = 0;
  // The one byte form of each, as a level's id and a run's chain hash it. Par is not part of it.
  virtual void append_bytes(std::string& bytes, const Puzzle& puzzle) const = 0;
  virtual void append_bytes(std::string& bytes, const Try& attempt) const = 0;

  // The rest are optional.

  // What a run asks of a try on top of `check`.
  [[nodiscard]] virtual Check check_in_run(const Puzzle&, const Try&) const { return {}; }
  // The fewest steps known to win, if the verdict depends on that.
  [[nodiscard]] virtual Int par(const Puzzle&) const { return 0; }
  // Milliseconds from the start of the try until its player has seen how it ends.
  [[nodiscard]] virtual Int playing_time(const Puzzle&, const Verdict& verdict) const {
    return verdict.milliseconds;
  }

 private:
  Identity identity_;
};

// Each asks the puzzle's own game.

[[nodiscard]] inline Check tidy(Puzzle& puzzle) { return puzzle.game->tidy(puzzle); }

[[nodiscard]] inline Check check(const Puzzle& puzzle, const Try& attempt) {
  return puzzle.game->check(puzzle, attempt);
}

[[nodiscard]] inline Check check_in_run(const Puzzle& puzzle, const Try& attempt) {
  return puzzle.game->check_in_run(puzzle, attempt);
}

inline Verdict judge(const Puzzle& puzzle, const Try& attempt, bool assist) {
  return puzzle.game->judge(puzzle, attempt, assist);
}

inline Int par_of(const Puzzle& puzzle) { return puzzle.game->par(puzzle); }

inline Int playing_time(const Puzzle& puzzle, const Verdict& verdict) {
  return puzzle.game->playing_time(puzzle, verdict);
}

inline std::string canonical_bytes(const Puzzle& puzzle) {
  std::string bytes;
  puzzle.game->append_bytes(bytes, puzzle);
  return bytes;
}

}  // namespace stonecutter::rules
