#pragma once

#include <utility>

#include "service/ports/store.h"
#include "store/sql/sql_connection.h"

// The queries behind Store's methods of the same names.
namespace stonecutter::store::reads {

using namespace service;

Changes snapshot(SqlConnection& database);
Changes changes_after(SqlConnection& database, std::int64_t position);

BoardSlice board(SqlConnection& database, BoardId id, std::int64_t from, int limit);
std::optional<Score> best_score(SqlConnection& database, BoardId id, Id player);
std::vector<BoardId> boards_of_run(SqlConnection& database, Id player, Id run);
std::vector<LeftOutScore> left_out(SqlConnection& database, BoardId id, Id player, bool all,
                                   LeftOutScore::Position after, int limit);
std::vector<Id> erased_runs(SqlConnection& database, BoardId id, Id after, int limit);
std::vector<BoardId> boards(SqlConnection& database, const std::vector<GameNumber>& games,
                            std::int64_t latest, int limit);

std::vector<Id> players_being_erased(SqlConnection& database, Id after, int limit);
OldMoves old_moves(SqlConnection& database, std::int64_t after, Time before, int limit);

std::vector<PlayerRecord> players(SqlConnection& database, const std::vector<Id>& ids);
std::vector<PlayerRecord> players_named(SqlConnection& database, const std::string& folded_start,
                                        const NamePosition& from, int limit);
std::vector<PlayerRecord> players_not_indexed(SqlConnection& database, int limit);
bool has_identities_to_forget(SqlConnection& database, Time time);
std::optional<DeviceRecord> device(SqlConnection& database, const std::string& secret_hash);
std::vector<DeviceRecord> devices(SqlConnection& database, Id player);
std::optional<LinkCodeRecord> link_code(SqlConnection& database, const std::string& code_hash);
std::vector<AuditRecord> audit(SqlConnection& database, Id player, std::int64_t latest, int limit);

std::vector<LevelRecord> levels(SqlConnection& database, const std::vector<LevelNumber>& numbers);
std::vector<LevelRecord> levels_by_id(SqlConnection& database, const std::vector<std::string>& ids);
std::vector<LevelRecord> levels_of_day(SqlConnection& database, GameNumber game, Day day);
std::vector<LevelRecord> levels_of_playlist(SqlConnection& database, PlaylistNumber playlist,
                                            int first, int last);
std::vector<LevelRecord> private_levels(SqlConnection& database, GameNumber game, LevelNumber first,
                                        int limit);
std::vector<PlayCount> plays(SqlConnection& database);
std::vector<JudgedCase> judged_cases(SqlConnection& database, GameNumber game, int version);
std::vector<LevelRecord> unchecked_levels(SqlConnection& database, GameNumber game, int version,
                                          int limit);
std::optional<ProgressRecord> progress(SqlConnection& database, ProgressKey key);
std::optional<ProgressRecord> progress_set_aside(SqlConnection& database, ProgressKey key);
std::vector<ProgressKey> progress_keys(SqlConnection& database, Id player);
std::optional<RunRecord> run(SqlConnection& database, Id id);
std::vector<RunRecord> runs(SqlConnection& database, ProgressKey key, TurnRange range);
std::vector<RunRecord> flagged_runs(SqlConnection& database, std::int64_t latest, int limit);
int runs_used_up(SqlConnection& database, ProgressKey key, Day period);
std::vector<RunRecord> runs_by_id(SqlConnection& database, const std::vector<Id>& ids);
std::vector<RunRecord> flagged_runs_of(SqlConnection& database, Id player, int limit);
std::vector<RunReach> runs_of_playlist(SqlConnection& database, PlaylistNumber playlist, Time start,
                                       RunReach::Position before, int limit);
MovesInFlight moves_in_flight(SqlConnection& database);
MoveLogSlice move_log(SqlConnection& database, std::int64_t first, std::int64_t last, int limit);
std::vector<MoveRecord> moves(SqlConnection& database, ProgressKey key, TurnRange range);

LearnerPosition learner_position(SqlConnection& database);
Learned learned(SqlConnection& database, const Learned& wanted);
std::vector<ListedLevel> levels_met(SqlConnection& database, Id player, LevelNumber first,
                                    int limit);
std::vector<ListedLevel> levels_by_age(SqlConnection& database, const LevelFilter& filter,
                                       bool newest_first, LevelNumber first, int limit);
std::vector<ListedLevel> most_played_levels(SqlConnection& database, const LevelFilter& filter,
                                            int limit);

std::optional<RaceRecord> race(SqlConnection& database, Id id);
std::optional<RaceRecord> race_by_code(SqlConnection& database, const std::string& code);
std::vector<RaceEventRecord> race_events(SqlConnection& database, Id race, int after, int limit);
std::vector<Id> due_races(SqlConnection& database, Time now, int skipped, int limit);
std::optional<Seat> seat(SqlConnection& database, Id player);
std::vector<Seat> searches(SqlConnection& database, GameNumber game, Time since, Time seen,
                           int limit);
std::vector<RatingRecord> ratings(SqlConnection& database, GameNumber game,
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
