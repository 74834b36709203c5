#pragma once

#include <utility>

#include "service/ports/store.h"
#include "store/sqlite/connection.h"

// The queries behind Store's methods of the same names.
namespace stonecutter::store::reads {

using namespace service;

Changes snapshot(Connection& database);
Changes changes_after(Connection& database, std::int64_t position);
BoardRecord board(Connection& database, BoardId id);
std::vector<Score> scores(Connection& database, Id player);
std::vector<BoardId> boards(Connection& database, std::optional<rules::Game> game,
                            std::int64_t latest, int limit);

std::vector<PlayerRecord> players(Connection& database, const std::vector<Id>& ids);
std::optional<DeviceRecord> device(Connection& database, const std::string& secret_hash);
std::vector<DeviceRecord> devices(Connection& database, Id player);
std::optional<LinkCodeRecord> link_code(Connection& database, const std::string& code_hash);
std::vector<AuditRecord> audit(Connection& database, Id player, std::int64_t latest, int limit);

std::vector<LevelRecord> levels(Connection& database, const std::vector<LevelNumber>& numbers);
std::vector<LevelRecord> levels_by_id(Connection& database, const std::vector<std::string>& ids);
std::vector<LevelRecord> levels_of_day(Connection& database, rules::Game game, Day day);
std::optional<ProgressRecord> progress(Connection& database, ProgressKey key);
std::optional<RunRecord> run(Connection& database, Id id);
std::vector<RunRecord> runs(Connection& database, ProgressKey key, TurnRange range);
std::vector<RunRecord> flagged_runs(Connection& database, std::int64_t latest, int limit);
std::vector<MoveRecord> moves(Connection& database, ProgressKey key, TurnRange range);

template <typename Row>
std::optional<Row> first(std::vector<Row> rows) {
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

// The row that `sql` finds for each key, all as of one moment.
template <typename Row>
std::vector<Row> one_for_each(Connection& database, std::string_view sql, const auto& read,
                              const auto& keys) {
  return database.transaction("BEGIN", [&] {
    std::vector<Row> found;
    for (const auto& key : keys) {
      if (auto row = first(database.rows<Row>(sql, read, key))) found.push_back(std::move(*row));
    }
    return found;
  });
}

inline void read_entry(Statement& row, LevelEntry& entry) {
  row.into(entry.number, entry.game, entry.difficulty, entry.retired);
}

}  // namespace stonecutter::store::reads
