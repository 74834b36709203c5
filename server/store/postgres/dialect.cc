#include "store/postgres/pg_connection.h"

namespace stonecutter::store::postgres {
namespace {

// An INSERT has this lock from before it is given a number until its commit can be seen. Unlike a
// snapshot's xmin, it says nothing of transactions that have no business with moves.
constexpr std::string_view kSelectMoveWriters = R"(
    SELECT virtualtransaction FROM pg_locks
    WHERE relation = 'moves'::regclass AND mode = 'RowExclusiveLock' AND granted
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))";

// With `retired = ?3`, the planner may walk every level by its number in search of a rare kind.
constexpr std::string_view kOlderLevels =
    "retired >= ?3 AND (retired, number) <= (?3, ?4) ORDER BY retired DESC, number DESC";
constexpr std::string_view kNewerLevels =
    "retired <= ?3 AND (retired, number) >= (?3, ?4) ORDER BY retired, number";

constexpr Dialect kPostgres{.begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
                            .append_move = R"(
      INSERT INTO moves (player, game, mode, turn, run, level, tries, move, outcome, time)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO NOTHING)",
                            .select_moves = R"(
      SELECT turn, run, level, tries, move, outcome, time, levels.id
      FROM moves JOIN levels ON levels.number = level
      WHERE player = ?1 AND moves.game = ?2 AND mode = ?3 AND turn BETWEEN ?4 AND ?5
      ORDER BY turn DESC LIMIT ?6)",
                            .erase_moves = R"(
    DELETE FROM moves WHERE number = ANY (ARRAY(
      SELECT number FROM moves WHERE player = ?1 ORDER BY game, mode, turn LIMIT ?2)))",
                            .select_move_writers = kSelectMoveWriters,
                            .older_levels = kOlderLevels,
                            .newer_levels = kNewerLevels};

}  // namespace

const Dialect& PgConnection::dialect() const { return kPostgres; }

}  // namespace stonecutter::store::postgres
