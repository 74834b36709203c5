#include <algorithm>

#include "store/sql/columns.h"
#include "store/sql/reads.h"

namespace stonecutter::store::reads {
namespace {

std::int64_t last_move(SqlConnection& database) {
  return database.value<std::int64_t>("SELECT max(number) FROM moves");
}

std::int64_t mark(SqlConnection& database, MoveMark kind) {
  return database.value<std::int64_t>("SELECT max(number) FROM move_marks WHERE kind = ?1", kind);
}

}  // namespace

// In this order: whoever has a lower number had it before the last was read, and so is listed.
MovesInFlight moves_in_flight(SqlConnection& database) {
  MovesInFlight moves{last_move(database)};
  if (const std::string_view select = database.dialect().select_move_writers; !select.empty())
    moves.transactions = database.values<std::string>(select);
  return moves;
}

MoveLogSlice move_log(SqlConnection& database, std::int64_t first, std::int64_t last, int limit) {
  constexpr std::string_view kSelect = R"(
      SELECT slice.number, player, slice.game, mode, turn, run, level, tries, move, outcome, time,
             levels.id, difficulty, EXISTS (SELECT 1 FROM erasures WHERE erasures.player = slice.player)
      FROM (SELECT * FROM moves WHERE number BETWEEN ?1 AND ?2 ORDER BY number LIMIT ?3) AS slice
        LEFT JOIN levels ON levels.number = level
      ORDER BY slice.number)";
  const auto read = [](Row& row, LoggedMove& own) {
    MoveRecord& move = own.move;
    row.into(own.number, own.key.player, own.key.game, own.key.mode, move.turn, move.run,
             move.level, move.tries, move.move, move.outcome, move.time, move.level_id,
             own.difficulty, own.erased);
  };
  return database.at_one_moment([&] {
    return MoveLogSlice{database.rows<LoggedMove>(kSelect, read, first, last, limit),
                        std::max(last_move(database), mark(database, MoveMark::kGiven)),
                        mark(database, MoveMark::kRemoved)};
  });
}

}  // namespace stonecutter::store::reads
