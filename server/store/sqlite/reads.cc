#include "store/sqlite/reads.h"

#include <utility>

#include "store/sqlite/columns.h"

namespace stonecutter::store::reads {
namespace {

using namespace service;

template <typename Row>
std::optional<Row> first(std::vector<Row> rows) {
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

void read_entry(Statement& row, LevelEntry& entry) {
  row.into(entry.number, entry.game, entry.difficulty, entry.retired);
}

void read_run(Statement& row, RunRecord& run) {
  row.into(run.id, run.key.player, run.key.game, run.key.mode, run.first_turn, run.last_turn,
           run.levels_beaten, run.score, run.started, run.ended);
}

Changes with_position(Connection& database, const auto& read_levels) {
  return database.transaction("BEGIN", [&] {
    return Changes{database.value<std::int64_t>("SELECT max(position) FROM changes"),
                   read_levels()};
  });
}

std::vector<LevelRecord> levels_where(Connection& database, const std::string& condition,
                                      const auto& keys) {
  const std::string sql =
      "SELECT number, game, difficulty, retired, id, message FROM levels WHERE " + condition;
  const auto read = [](Statement& row, LevelRecord& level) {
    read_entry(row, level.entry);
    row.into(level.id, level.message);
  };
  return database.transaction("BEGIN", [&] {
    std::vector<LevelRecord> found;
    for (const auto& key : keys) {
      if (auto level = first(database.rows<LevelRecord>(sql, read, key)))
        found.push_back(std::move(*level));
    }
    return found;
  });
}

const std::string& select_runs() {
  static const std::string sql = R"(
      SELECT id, player, game, mode, first_turn, last_turn, levels_beaten, score, started, ended
      FROM runs )";
  return sql;
}

}  // namespace

Changes snapshot(Connection& database) {
  return with_position(database, [&] {
    return database.rows<LevelEntry>("SELECT number, game, difficulty, retired FROM levels",
                                     read_entry);
  });
}

Changes changes_after(Connection& database, std::int64_t position) {
  return with_position(database, [&] {
    return database.rows<LevelEntry>(R"(
        SELECT number, game, difficulty, retired FROM changes JOIN levels ON number = subject
        WHERE position > ? AND kind = ? ORDER BY position)",
                                     read_entry, position, kLevelChange);
  });
}

std::vector<KeyRecord> token_keys(Connection& database) {
  return database.rows<KeyRecord>(
      "SELECT id, secret FROM token_keys ORDER BY id",
      [](Statement& row, KeyRecord& key) { row.into(key.id, key.secret); });
}

std::optional<PlayerRecord> player(Connection& database, Id id) {
  const auto read = [](Statement& row, PlayerRecord& own) {
    row.into(own.id, own.display_name, own.created);
  };
  return first(database.rows<PlayerRecord>(
      "SELECT id, display_name, created FROM players WHERE id = ?", read, id));
}

std::optional<DeviceRecord> device(Connection& database, const std::string& secret_hash) {
  const auto read = [](Statement& row, DeviceRecord& own) {
    row.into(own.id, own.player, own.secret_hash, own.created);
  };
  return first(database.rows<DeviceRecord>(
      "SELECT id, player, secret_hash, created FROM devices WHERE secret_hash = ?", read,
      Blob{secret_hash}));
}

std::vector<LevelRecord> levels(Connection& database, const std::vector<LevelNumber>& numbers) {
  return levels_where(database, "number = ?", numbers);
}

std::vector<LevelRecord> levels_by_id(Connection& database, const std::vector<std::string>& ids) {
  return levels_where(database, "id = ?", ids);
}

std::optional<ProgressRecord> progress(Connection& database, ProgressKey key) {
  const auto read = [&](Statement& row, ProgressRecord& own) {
    auto& [phase, tries, robots, own_wins, levels_beaten, score] = own.state;
    std::string recent;
    row.into(own.turn, phase, tries, robots, own_wins, levels_beaten, score, own.run, own.level,
             recent);
    own.key = key;
    own.recent = unpack_numbers(recent);
  };
  return first(database.rows<ProgressRecord>(R"(
      SELECT turn, phase, tries, robots, own_wins, levels_beaten, score, run, level, numbers
      FROM progress JOIN recent_levels USING (player, game, mode)
      WHERE player = ? AND game = ? AND mode = ?)",
                                             read, key.player, key.game, key.mode));
}

std::optional<RunRecord> run(Connection& database, Id id) {
  return first(database.rows<RunRecord>(select_runs() + "WHERE id = ?", read_run, id));
}

std::vector<RunRecord> runs(Connection& database, ProgressKey key, TurnRange range) {
  return database.rows<RunRecord>(select_runs() + R"(
      WHERE player = ? AND game = ? AND mode = ? AND first_turn BETWEEN ? AND ?
      ORDER BY first_turn DESC LIMIT ?)",
                                  read_run, key.player, key.game, key.mode, range.earliest,
                                  range.latest, range.limit);
}

// Starts at the nearest bookmark that is not before the range, or else at the last move, and
// follows the links back until it has taken enough.
std::vector<MoveRecord> moves(Connection& database, ProgressKey key, TurnRange range) {
  const auto read = [](Statement& row, MoveRecord& own) {
    row.into(own.turn, own.run, own.level, own.tries, own.move, own.outcome, own.time,
             own.level_id);
  };
  return database.rows<MoveRecord>(R"(
      WITH RECURSIVE chain (number, previous, turn, taken) AS (
        SELECT number, previous, turn, turn <= ?5 FROM moves
        WHERE number = coalesce(
          (SELECT number FROM moves INDEXED BY move_bookmarks
           WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn % 64 = 0 AND turn >= ?5
           ORDER BY turn LIMIT 1),
          (SELECT last_move FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3))
        UNION ALL
        SELECT moves.number, moves.previous, moves.turn, taken + (moves.turn <= ?5)
        FROM chain JOIN moves ON moves.number = chain.previous
        WHERE chain.turn > ?4 AND taken < ?6)
      SELECT moves.turn, run, level, tries, move, outcome, time, levels.id
      FROM chain CROSS JOIN moves USING (number) CROSS JOIN levels ON levels.number = level
      WHERE moves.turn BETWEEN ?4 AND ?5 ORDER BY moves.turn DESC)",
                                   read, key.player, key.game, key.mode, range.earliest,
                                   range.latest, range.limit);
}

}  // namespace stonecutter::store::reads
