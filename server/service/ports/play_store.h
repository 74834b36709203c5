#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/run/run.h"
#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// Where each player stands, and their runs and moves.
namespace stonecutter::service {

// The numbers are stored and sent: they never change.
enum class RunStatus : std::uint8_t { kCounted = 1, kHeld = 2, kVoided = 3 };

// How a run's own move ended it short of its last level. The numbers are stored: they never change.
enum class RunEnding : std::uint8_t { kNone = 0, kLost = 1, kResigned = 2 };

struct ProgressKey {
  Id player = kNoId;
  GameNumber game = kNoGame;
  ModeId mode;

  friend bool operator==(const ProgressKey&, const ProgressKey&) = default;
};

// What is carried from one move of a run to the next, besides the rules' own state.
struct RunEvidence {
  Id run = kNoId;
  std::string chain;
  Time started;
  Time last_move;
  int week_score = 0;  // In the week of `last_move`.
  // For fair play: the least milliseconds that the moves take to make, and whether that is flagged.
  std::int64_t pace = 0;
  bool too_quick = false;
  std::int64_t text_bytes = 0;  // Of its tries and their details, in a custom game.

  friend bool operator==(const RunEvidence&, const RunEvidence&) = default;
};

struct ProgressRecord {
  ProgressKey key;
  int turn = 1;
  rules::RunState state;
  RunEvidence evidence;
  LevelNumber level = 0;
  std::vector<LevelNumber> recent;  // Those dealt from the catalogue lately, oldest first.
  Day day;                          // The first of its period.
  Id race = kNoId;                  // The latest that the player has started.
  std::int64_t race_clock = 0;      // See rules/run/race_clock.h.
  // So many at the end of `recent` are stored with the progress itself, and the rest apart.
  std::size_t latest_levels = 0;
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
  int rules_version = 0;  // Its game's, at its last move. Saving a 0 leaves the stored one.
  int levels_skipped = 0;
  RunEnding ending = RunEnding::kNone;

  // Saving a run leaves these as they are.
  int place = 0;
  RunStatus status = RunStatus::kCounted;
  std::string flag;  // The evidence, if it looks like a program's.
  std::int64_t flag_order = 0;
  bool moves_removed = false;  // Some may be left for a moment.
};

// How far a run of a playlist has got.
struct RunReach {
  struct Position {
    Time started;
    Id run = kNoId;
  };

  Position position;
  Id player = kNoId;
  int place = 0;  // As RunState's.
  RunEnding ending = RunEnding::kNone;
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

  [[nodiscard]] std::size_t size() const { return move.size() + outcome.size(); }
};

// Holds if the player exists and the key has no progress yet.
struct StartProgress {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  ProgressRecord progress;
};

// Takes a turn with no move, as a new day or race does. Holds if the stored turn is the one before.
struct AdvanceProgress {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  ProgressRecord progress;
};

// Keeps a copy of a progress that is about to be replaced, in place of the last such copy. Always
// holds.
struct SetProgressAside {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  ProgressKey key;
};

// Goes back to an earlier progress, turn and all. Holds if the stored turn is `from_turn`.
struct RestoreProgress {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  ProgressRecord progress;
  int from_turn = 0;
};

// Appends the move and replaces the progress. Holds if the stored turn is still the move's, and its
// playlist, if any, has not been closed.
struct RecordMove {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  MoveRecord move;
  ProgressRecord progress;
  bool saves_recent = false;  // Otherwise only its latest levels are.
};

// Adds the run, or updates all but its start. Holds unless the id is another key's.
struct SaveRun {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  RunRecord run;
};

// Does nothing to a run that has been flagged before, so that a moderator's word stands. Always
// holds.
struct FlagRun {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kOnNextRead;
  Id player = kNoId;
  Id run = kNoId;
  std::string evidence;
  bool hold = false;
};

// Holds if the run exists.
struct SetRunStatus {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
  Id run = kNoId;
  RunStatus status = RunStatus::kCounted;
};

// Both ends are included. Reading starts at the latest.
struct TurnRange {
  int earliest = 1;
  int latest = 0;
  int limit = 0;
};

class PlayStore {
 public:
  virtual ~PlayStore() = default;

  virtual Task<std::optional<ProgressRecord>> progress(ProgressKey key) = 0;
  virtual Task<std::optional<ProgressRecord>> progress_set_aside(ProgressKey key) = 0;
  // All that have a progress, by game and then by mode.
  virtual Task<std::vector<ProgressKey>> progress_keys(Id player) = 0;
  virtual Task<std::optional<RunRecord>> run(Id id) = 0;
  // Those whose first turn is in the range.
  virtual Task<std::vector<RunRecord>> runs(ProgressKey key, TurnRange range) = 0;
  virtual Task<std::vector<MoveRecord>> moves(ProgressKey key, TurnRange range) = 0;
  // In the order asked for, without those that do not exist.
  virtual Task<std::vector<RunRecord>> runs_by_id(std::vector<Id> ids) = 0;
  // Down from the flag whose order is `latest`.
  virtual Task<std::vector<RunRecord>> flagged_runs(std::int64_t latest, int limit) = 0;
  // Latest first.
  virtual Task<std::vector<RunRecord>> flagged_runs_of(Id player, int limit) = 0;
  // Those that began at `start` or later, latest first.
  virtual Task<std::vector<RunReach>> runs_of_playlist(PlaylistNumber playlist, Time start,
                                                       RunReach::Position before, int limit) = 0;
  // How many runs of this period the player's identity began as earlier players.
  virtual Task<int> runs_used_up(ProgressKey key, Day period) = 0;
};

}  // namespace stonecutter::service
