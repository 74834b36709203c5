#pragma once

#include <functional>
#include <istream>
#include <memory>

#include "service/ports/writes.h"
#include "service/support/task.h"

namespace stonecutter::service {

// What changed, as it is now, up to a position in the store's feed of changes. A score *counts*
// unless its run is held or voided or its player is banned.
struct Changes {
  std::int64_t position = 0;
  std::vector<KeyRecord> keys;
  std::vector<LevelEntry> levels;  // A snapshot has only the catalogue's and the reserved ones.
  // One for each player who was renamed, restricted, moderated or erased.
  std::vector<Restriction> players;
  // Those that count: the ones that rose, and all of those players'. A snapshot has none.
  std::vector<Score> scores;
  std::vector<RaceEventRecord> race_events;  // Nor of these.
};

struct BoardRecord {
  std::int64_t position = 0;
  std::vector<Score> scores;  // All that count, not only each player's best.
  std::vector<Omission> omissions;
};

struct LinkCodeRecord {
  Id player = kNoId;
  Time expires;
  Id used_by = kNoId;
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

  // False from a failure until a write succeeds again, which the store tries by itself.
  [[nodiscard]] virtual bool is_writable() const = 0;

  // `listener` is called, from any thread, when another server may have added to the feed. Null
  // stops that, and once this returns the old one is not running.
  virtual void on_change(std::function<void()> listener) = 0;
  // True for one server at most of those that share the store.
  [[nodiscard]] virtual bool is_leader() const = 0;

  // A consistent copy of everything, to be read from its start. One at a time.
  virtual Task<std::unique_ptr<std::istream>> back_up() = 0;

  // For a view in memory: everything now, and then whatever follows the position that came with it.
  virtual Task<Changes> snapshot() = 0;
  virtual Task<BoardRecord> board(BoardId id) = 0;
  virtual Task<Changes> changes_after(std::int64_t position) = 0;

  // These three are in the order asked for, and leave out what does not exist.
  virtual Task<std::vector<PlayerRecord>> players(std::vector<Id> ids) = 0;
  virtual Task<std::vector<LevelRecord>> levels(std::vector<LevelNumber> numbers) = 0;
  virtual Task<std::vector<LevelRecord>> levels_by_id(std::vector<std::string> ids) = 0;
  // In the order of their places.
  virtual Task<std::vector<LevelRecord>> levels_of_day(rules::Game game, Day day) = 0;

  virtual Task<std::vector<Plays>> plays() = 0;

  virtual Task<std::optional<DeviceRecord>> device(std::string secret_hash) = 0;
  virtual Task<std::vector<DeviceRecord>> devices(Id player) = 0;
  virtual Task<std::optional<LinkCodeRecord>> link_code(std::string code_hash) = 0;

  virtual Task<std::optional<ProgressRecord>> progress(ProgressKey key) = 0;
  virtual Task<std::optional<RunRecord>> run(Id id) = 0;
  // Those whose first turn is in the range.
  virtual Task<std::vector<RunRecord>> runs(ProgressKey key, TurnRange range) = 0;
  virtual Task<std::vector<MoveRecord>> moves(ProgressKey key, TurnRange range) = 0;
  // Those that count.
  virtual Task<std::vector<Score>> scores(Id player) = 0;

  virtual Task<std::optional<RaceRecord>> race(Id id) = 0;
  virtual Task<std::optional<RaceRecord>> race_by_code(std::string code) = 0;
  virtual Task<std::vector<RaceEventRecord>> race_events(Id race, int after, int limit) = 0;
  virtual Task<std::vector<Id>> due_races(Time now, int limit) = 0;
  virtual Task<std::optional<Seat>> seat(Id player) = 0;
  // Those begun after `since`, oldest first.
  virtual Task<std::vector<Seat>> searches(rules::Game game, Time since, int limit) = 0;
  // A newcomer's for a player who has none. It leaves out players who do not exist.
  virtual Task<std::vector<RatingRecord>> ratings(rules::Game game, std::vector<Id> players) = 0;

  // These three go down from `latest`: a board's number, a flag's order or a record's number.
  virtual Task<std::vector<BoardId>> boards(std::optional<rules::Game> game, std::int64_t latest,
                                            int limit) = 0;
  virtual Task<std::vector<RunRecord>> flagged_runs(std::int64_t latest, int limit) = 0;
  // About everyone, if `player` is kNoId.
  virtual Task<std::vector<AuditRecord>> audit(Id player, std::int64_t latest, int limit) = 0;
};

}  // namespace stonecutter::service
