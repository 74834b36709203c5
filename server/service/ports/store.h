#pragma once

#include <variant>

#include "service/ports/records.h"
#include "service/support/task.h"

namespace stonecutter::service {

// Each write carries its own precondition.

// Holds if the id is new.
struct AddTokenKey {
  KeyRecord key;
};

// Holds if the id is new.
struct AddPlayer {
  PlayerRecord player;
};

// Holds if the id and the secret are new.
struct AddDevice {
  DeviceRecord device;
};

// Holds if the player exists.
struct RenamePlayer {
  Id player = kNoId;
  std::string display_name;
};

// Holds if the id is new. Records a change.
struct AddLevel {
  LevelRecord level;
};

// Holds if the level exists. Records a change.
struct SetRetired {
  LevelNumber level = 0;
  bool retired = true;
};

// Holds if the player exists and the key has no progress yet.
struct StartProgress {
  ProgressRecord progress;
};

// Appends the move and replaces the progress. Holds if the stored turn is still the move's.
struct RecordMove {
  MoveRecord move;
  ProgressRecord progress;
  bool dealt = false;  // Whether `progress.recent` has changed.
};

// Adds the run, or updates its totals and its end. Holds unless the id is another key's.
struct SaveRun {
  RunRecord run;
};

using Write = std::variant<AddTokenKey, AddPlayer, AddDevice, RenamePlayer, AddLevel, SetRetired,
                           StartProgress, RecordMove, SaveRun>;

// The levels that changed, as they are now, up to a position in the store's feed of changes.
struct Changes {
  std::int64_t position = 0;
  std::vector<LevelEntry> levels;
};

// Both ends are included. Reading starts at the latest.
struct TurnRange {
  int earliest = 1;
  int latest = 0;
  int limit = 0;
};

// All durable state. Any thread may call it, and no call blocks that thread. A back end that
// cannot be reached throws a Refusal; after a commit, that leaves the outcome unknown.
class Store {
 public:
  virtual ~Store() = default;

  // All or nothing. True once the writes would survive a power cut; false if a precondition failed.
  virtual Task<bool> commit(std::vector<Write> writes) = 0;

  // For a view in memory: everything now, and then whatever follows the position that came with it.
  virtual Task<Changes> snapshot() = 0;
  virtual Task<Changes> changes_after(std::int64_t position) = 0;

  // Oldest first.
  virtual Task<std::vector<KeyRecord>> token_keys() = 0;

  virtual Task<std::optional<PlayerRecord>> player(Id id) = 0;
  virtual Task<std::optional<DeviceRecord>> device(std::string secret_hash) = 0;

  // In the order asked for, leaving out those that do not exist.
  virtual Task<std::vector<LevelRecord>> levels(std::vector<LevelNumber> numbers) = 0;
  virtual Task<std::vector<LevelRecord>> levels_by_id(std::vector<std::string> ids) = 0;

  virtual Task<std::optional<ProgressRecord>> progress(ProgressKey key) = 0;
  virtual Task<std::optional<RunRecord>> run(Id id) = 0;
  // Those whose first turn is in the range.
  virtual Task<std::vector<RunRecord>> runs(ProgressKey key, TurnRange range) = 0;
  virtual Task<std::vector<MoveRecord>> moves(ProgressKey key, TurnRange range) = 0;
};

}  // namespace stonecutter::service
