#pragma once

#include <utility>

#include "service/ports/store.h"
#include "store/sql/sql_connection.h"

// The queries behind Store's methods of the same names.
namespace stonecutter::store::reads {

using namespace service;

Changes snapshot(Session& database);
Changes changes_after(Session& database, std::int64_t position);
BoardRecord board(Session& database, BoardId id);
std::vector<Score> scores(Session& database, Id player);
std::vector<BoardId> boards(Session& database, std::optional<rules::Game> game, std::int64_t latest,
                            int limit);

std::vector<PlayerRecord> players(Session& database, const std::vector<Id>& ids);
std::optional<DeviceRecord> device(Session& database, const std::string& secret_hash);
std::vector<DeviceRecord> devices(Session& database, Id player);
std::optional<LinkCodeRecord> link_code(Session& database, const std::string& code_hash);
std::vector<AuditRecord> audit(Session& database, Id player, std::int64_t latest, int limit);

std::vector<LevelRecord> levels(Session& database, const std::vector<LevelNumber>& numbers);
std::vector<LevelRecord> levels_by_id(Session& database, const std::vector<std::string>& ids);
std::vector<LevelRecord> levels_of_day(Session& database, rules::Game game, Day day);
std::vector<Plays> plays(Session& database);
std::optional<ProgressRecord> progress(Session& database, ProgressKey key);
std::optional<RunRecord> run(Session& database, Id id);
std::vector<RunRecord> runs(Session& database, ProgressKey key, TurnRange range);
std::vector<RunRecord> flagged_runs(Session& database, std::int64_t latest, int limit);
std::vector<MoveRecord> moves(Session& database, ProgressKey key, TurnRange range);

std::optional<RaceRecord> race(Session& database, Id id);
std::optional<RaceRecord> race_by_code(Session& database, const std::string& code);
std::vector<RaceEventRecord> race_events(Session& database, Id race, int after, int limit);
std::vector<Id> due_races(Session& database, Time now, int limit);
std::optional<Seat> seat(Session& database, Id player);
std::vector<Seat> searches(Session& database, rules::Game game, Time since, int limit);
std::vector<RatingRecord> ratings(Session& database, rules::Game game,
                                  const std::vector<Id>& players);

template <typename T>
std::optional<T> first(std::vector<T> rows) {
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

inline void read_entry(Row& row, LevelEntry& entry) {
  row.into(entry.number, entry.game, entry.difficulty, entry.retired, entry.use);
}

inline void read_race_event(Row& row, RaceEventRecord& event) {
  row.into(event.race, event.number, event.message);
}

}  // namespace stonecutter::store::reads
