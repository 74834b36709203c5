#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "evidence/ids.h"
#include "rules/run/run.h"
#include "service/ports/clock.h"

// What the store keeps.
namespace stonecutter::service {

using evidence::BoardId;
using evidence::Id;
using evidence::kNoId;
using rules::Mode;

// The store's own short name for a level. Callers only ever see the id.
using LevelNumber = std::int32_t;

// These numbers are stored, and the last two are sent as well: they never change.
enum class KeyPurpose : std::uint8_t { kTokens = 1, kEvidence = 2 };
enum class LevelUse : std::uint8_t { kCatalogue = 1, kDaily = 2, kReserved = 3, kRaced = 4 };
enum class RunStatus : std::uint8_t { kCounted = 1, kHeld = 2, kVoided = 3 };
enum class OmissionReason : std::uint8_t { kHeld = 1, kVoided = 2, kBanned = 3, kDeleted = 4 };

struct KeyRecord {
  int id = 0;
  KeyPurpose purpose = KeyPurpose::kTokens;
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
  bool identity = false;              // The hash is of a subject of the identity provider.
  std::int64_t token_generation = 0;  // The player's. Filled in on reading.
};

// Most players have none.
struct Restriction {
  Id player = kNoId;
  std::int64_t token_generation = 0;  // Tokens of an earlier generation have been ended.
  bool banned = false;
  bool deleted = false;
};

// Enough of a level to deal it.
struct LevelEntry {
  LevelNumber number = 0;  // Given by the store.
  rules::Game game = rules::Game::kBirds;
  int difficulty = 0;
  bool retired = false;
  LevelUse use = LevelUse::kCatalogue;
};

// A stored level's puzzle and rating never change. So a move's level is also the record
// of the difficulty and par that it was dealt with.
struct LevelRecord {
  LevelEntry entry;
  std::string id;
  std::string message;  // A binary v1.Level, with its solution.
  // The end of its day or its race. A reserved level's is Time::max().
  Time secret_until;
  int place = 0;  // Among its day's.
};

struct ProgressKey {
  Id player = kNoId;
  rules::Game game = rules::Game::kBirds;
  Mode mode = Mode::kEndless;

  friend bool operator==(const ProgressKey&, const ProgressKey&) = default;
};

// What is carried from one move of a run to the next, besides the rules' own state.
struct RunEvidence {
  Id run = kNoId;
  std::string chain;
  Time started;
  Time last_move;
  int week_score = 0;  // In the week of `last_move`.
  // For fair play: see play/fair_play.h. In a race, this one is the racer's clock.
  std::int64_t least_milliseconds = 0;
  int suspicion = 0;
  bool level_tried = false;

  friend bool operator==(const RunEvidence&, const RunEvidence&) = default;
};

struct ProgressRecord {
  ProgressKey key;
  int turn = 1;
  rules::RunState state;
  RunEvidence evidence;
  LevelNumber level = 0;
  std::vector<LevelNumber> recent;  // Endless: the levels dealt lately, oldest first.
  Day day;                          // Daily: the day that it is of.
  Id race = kNoId;                  // Race: the latest that the player has started.
};

// A run as it stood after `last_turn`. Outside a race it is saved only when it starts, scores or
// ends, so one that goes on may have later misses and skips.
struct RunRecord {
  Id id = kNoId;
  ProgressKey key;
  int first_turn = 0;
  int levels_beaten = 0;
  int score = 0;
  Time started;
  int last_turn = 0;
  Time last_move;
  int week_score = 0;
  std::string chain;
  std::optional<Time> ended;
  Id race = kNoId;
  // Saving a run leaves these as they are.
  int place = 0;
  RunStatus status = RunStatus::kCounted;
  std::string flag;  // The evidence, if it looks like a program's.
  std::int64_t flag_order = 0;
};

// What one run has earned on one board.
struct Score {
  BoardId board;
  Id player = kNoId;
  Id run = kNoId;
  int points = 0;
  Time reached;
  std::int64_t order = 0;  // Given by the store, ever higher. It breaks a tie in time.
};

struct Omission {
  Id run = kNoId;
  OmissionReason reason = OmissionReason::kVoided;
};

struct AuditRecord {
  Time time;
  std::string action;
  Id player = kNoId;
  Id run = kNoId;
  std::string detail;
  std::string reason;
  std::int64_t number = 0;  // Given by the store.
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

// Players' own tries on the levels of one band of difficulty.
struct Plays {
  rules::Game game = rules::Game::kBirds;
  int band = 0;
  std::int64_t tries = 0;
  std::int64_t wins = 0;
};

struct RaceRecord {
  Id id = kNoId;
  std::optional<std::string> code;
  int last_event = 0;
  std::optional<Time> due;  // When time alone will next change it.
  std::vector<LevelNumber> levels;
  std::string message;  // A binary v1.Race, without names.
};

struct RaceEventRecord {
  Id race = kNoId;
  int number = 0;
  std::string message;  // A binary v1.RaceEvent, without names.
};

// A player has at most one, which is what keeps them to one race or search at a time.
struct Seat {
  Id player = kNoId;
  Id race = kNoId;  // kNoId while they search, and only then do the rest matter.
  rules::Game game = rules::Game::kBirds;
  int size = 0;
  int rating = 0;
  Time since;
};

struct Glicko {
  double rating = 1'500;
  double deviation = 350;
  double volatility = 0.06;
};

struct RatingRecord {
  Id player = kNoId;
  rules::Game game = rules::Game::kBirds;
  int races = 0;
  Time rated;
  Glicko skill;
};

}  // namespace stonecutter::service
