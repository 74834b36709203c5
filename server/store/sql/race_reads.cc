#include <fmt/core.h>

#include "store/sql/columns.h"
#include "store/sql/reads.h"

namespace stonecutter::store::reads {
namespace {

std::optional<RaceRecord> race_where(SqlConnection& database, const std::string& condition,
                                     const auto& key) {
  const auto read = [](Row& row, RaceRecord& own) {
    std::string levels;
    row.into(own.id, own.code, own.last_event, own.due, levels, own.message);
    own.levels = unpack_numbers(levels);
  };
  return first(database.rows<RaceRecord>(
      "SELECT id, code, last_event, due, levels, message FROM races WHERE " + condition, read,
      key));
}

std::vector<Seat> seats_where(SqlConnection& database, const std::string& condition,
                              const auto&... parameters) {
  const auto read = [](Row& row, Seat& own) {
    row.into(own.player, own.race, own.game, own.size, own.rating, own.since, own.seen);
  };
  return database.rows<Seat>(
      "SELECT player, race, game, size, rating, since, seen FROM seats WHERE " + condition, read,
      parameters...);
}

}  // namespace

std::optional<RaceRecord> race(SqlConnection& database, Id id) {
  return race_where(database, "id = ?1", id);
}

std::optional<RaceRecord> race_by_code(SqlConnection& database, const std::string& code) {
  return race_where(database, "code = ?1", code);
}

std::vector<RaceEventRecord> race_events(SqlConnection& database, Id race, int after, int limit) {
  constexpr std::string_view kSelect = R"(
      SELECT race, number, message FROM race_events WHERE race = ?1 AND number > ?2
      ORDER BY number LIMIT ?3)";
  return database.rows<RaceEventRecord>(kSelect, read_race_event, race, after, limit);
}

std::vector<Id> due_races(SqlConnection& database, Time now, int skipped, int limit) {
  return database.values<Id>("SELECT id FROM races WHERE due <= ?1 ORDER BY due LIMIT ?3 OFFSET ?2",
                             now, skipped, limit);
}

std::optional<Seat> seat(SqlConnection& database, Id player) {
  return first(seats_where(database, "player = ?1", player));
}

std::vector<Seat> searches(SqlConnection& database, GameNumber game, Time since, Time seen,
                           int limit) {
  return seats_where(
      database,
      "race = 0 AND game = ?1 AND since > ?2 AND seen > ?3 ORDER BY since, player LIMIT ?4", game,
      since, seen, limit);
}

std::vector<RatingRecord> ratings(SqlConnection& database, GameNumber game,
                                  const std::vector<Id>& players) {
  const std::string sql = fmt::format(R"(
      SELECT id, races, rated, rating, deviation, volatility
      FROM players LEFT JOIN ratings ON player = id AND game = {} WHERE id = ?1)",
                                      static_cast<int>(game));
  const auto read = [&](Row& row, RatingRecord& own) {
    own.game = game;
    row.into(own.player, own.races, own.rated);
    if (own.races > 0) row.into(own.skill.rating, own.skill.deviation, own.skill.volatility);
  };
  return database.rows_for_each<RatingRecord>(sql, read, players);
}

}  // namespace stonecutter::store::reads
