#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/run/run.h"
#include "service/ports/clock.h"

// What the store keeps.
namespace stonecutter::service {

using Id = std::int64_t;
inline constexpr Id kNoId = 0;

// The store's own short name for a level. Callers only ever see the id.
using LevelNumber = std::int32_t;

// The numbers are stored and sent: they never change.
enum class Mode : std::uint8_t { kEndless = 1 };

struct KeyRecord {
  int id = 0;
  std::string secret;
};

struct PlayerRecord {
  Id id = kNoId;
  std::string display_name;
  Time created;
};

struct DeviceRecord {
  Id id = kNoId;
  Id player = kNoId;
  std::string secret_hash;
  Time created;
};

// Enough of a level to deal it.
struct LevelEntry {
  LevelNumber number = 0;  // Given by the store.
  rules::Game game = rules::Game::kBirds;
  int difficulty = 0;
  bool retired = false;
};

// Apart from being retired, a stored level never changes. So a move's level is also the record
// of the difficulty and par that it was dealt with.
struct LevelRecord {
  LevelEntry entry;
  std::string id;
  std::string message;  // A binary v1.Level, with its solution.
};

struct ProgressKey {
  Id player = kNoId;
  rules::Game game = rules::Game::kBirds;
  Mode mode = Mode::kEndless;

  friend bool operator==(const ProgressKey&, const ProgressKey&) = default;
};

struct ProgressRecord {
  ProgressKey key;
  int turn = 1;
  rules::RunState state;
  Id run = kNoId;
  LevelNumber level = 0;
  std::vector<LevelNumber> recent;  // The levels dealt lately, oldest first, ending with `level`.
};

// A run's moves are those of its key from `first_turn` to `last_turn`.
struct RunRecord {
  Id id = kNoId;
  ProgressKey key;
  int first_turn = 0;
  int levels_beaten = 0;
  int score = 0;
  Time started;
  std::optional<int> last_turn;  // These two are empty while it goes on.
  std::optional<Time> ended;
};

struct MoveRecord {
  int turn = 0;
  Id run = kNoId;
  LevelNumber level = 0;
  int tries = 0;        // RunState::tries before the move, which prices a run's first win.
  std::string move;     // A binary v1.Move.
  std::string outcome;  // A binary v1.Outcome.
  Time time;
  std::string level_id;  // Filled in on reading.
};

}  // namespace stonecutter::service
