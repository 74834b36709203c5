#include "store/sqlite/connection.h"

namespace stonecutter::store {
namespace {

// An index by player would cost every move a random page, so each is linked to the one before.
constexpr Dialect kSqlite{.begin_snapshot = "BEGIN",
                          .among_uncounted = "INDEXED BY runs_uncounted",
                          .append_move = R"(
      INSERT INTO moves (previous, player, game, mode, turn, run, level, tries, move, outcome, time)
      SELECT newest_move, player, game, mode, turn, ?5, ?6, ?7, ?8, ?9, ?10 FROM progress
      WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?4)",
                          .link_move = ", newest_move = last_insert_rowid()",
                          // Starts at the nearest bookmark that is not before the range, or else at
                          // the last move, and follows the links back until it has taken enough.
                          .select_moves = R"(
      WITH RECURSIVE chain (number, previous, turn, taken) AS (
        SELECT number, previous, turn, turn <= ?5 FROM moves
        WHERE number = coalesce(
          (SELECT number FROM moves INDEXED BY move_bookmarks
           WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn % 64 = 0 AND turn >= ?5
           ORDER BY turn LIMIT 1),
          (SELECT newest_move FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3))
        UNION ALL
        SELECT moves.number, moves.previous, moves.turn, taken + (moves.turn <= ?5)
        FROM chain JOIN moves ON moves.number = chain.previous
        WHERE chain.turn > ?4 AND taken < ?6)
      SELECT moves.turn, run, level, tries, move, outcome, time, levels.id
      FROM chain CROSS JOIN moves USING (number) CROSS JOIN levels ON levels.number = level
      WHERE moves.turn BETWEEN ?4 AND ?5 ORDER BY moves.turn DESC)",
                          .erase_moves = R"(
      WITH RECURSIVE chain (number) AS (
        SELECT newest_move FROM progress WHERE player = ?1
        UNION ALL SELECT previous FROM chain JOIN moves USING (number))
      DELETE FROM moves WHERE number IN chain)"};

}  // namespace

const Dialect& SqliteConnection::dialect() const { return kSqlite; }

}  // namespace stonecutter::store
