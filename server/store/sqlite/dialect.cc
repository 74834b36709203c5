#include "store/sqlite/connection.h"

namespace stonecutter::store {
namespace {

// An index by player would cost every move a random page, so each is linked to the one before. A
// link is followed only within its history.

constexpr std::string_view kAppendMove = R"(
    INSERT INTO moves (number, previous, player, game, mode, turn, run, level, tries, move, outcome,
                       time, bookmark)
    SELECT ?11, newest_move, player, game, mode, turn, ?5, ?6, ?7, ?8, ?9, ?10, turn % 64 = 0
    FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?4)";

// Starts at the nearest bookmark that is not before the range, or else at the last move, and goes
// back until it has taken enough. Where a link leads nowhere, it goes on from the next bookmark.
constexpr std::string_view kSelectMoves = R"(
    WITH RECURSIVE chain (number, previous, turn, taken) AS (
      SELECT NULL, coalesce(
        (SELECT number FROM moves INDEXED BY move_bookmarks
         WHERE player = ?1 AND game = ?2 AND mode = ?3 AND bookmark = 1 AND turn >= ?5
         ORDER BY turn LIMIT 1),
        (SELECT newest_move FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3)),
        1 << 32, 0
      UNION ALL
      SELECT moves.number, moves.previous, moves.turn, taken + (moves.turn <= ?5)
      FROM chain JOIN moves ON moves.number = coalesce(
        (SELECT number FROM moves WHERE number = chain.previous
           AND player = ?1 AND game = ?2 AND mode = ?3 AND turn < chain.turn),
        (SELECT number FROM moves INDEXED BY move_bookmarks
         WHERE player = ?1 AND game = ?2 AND mode = ?3 AND bookmark = 1 AND turn < chain.turn
         ORDER BY turn DESC LIMIT 1))
      WHERE chain.turn > ?4 AND taken < ?6)
    SELECT moves.turn, run, level, tries, move, outcome, time, levels.id
    FROM chain CROSS JOIN moves USING (number) CROSS JOIN levels ON levels.number = level
    WHERE moves.turn BETWEEN ?4 AND ?5 ORDER BY moves.turn DESC)";

// The first bookmarks, and all that they lead to. The last move must be a bookmark.
constexpr std::string_view kEraseMoves = R"(
    WITH RECURSIVE chain (number, previous, game, mode, turn) AS (
      SELECT * FROM (
        SELECT number, previous, game, mode, turn FROM moves INDEXED BY move_bookmarks
        WHERE player = ?1 AND bookmark = 1 ORDER BY game, mode, turn LIMIT ?2 / 64)
      UNION
      SELECT moves.number, moves.previous, moves.game, moves.mode, moves.turn
      FROM chain JOIN moves ON moves.number = chain.previous
      WHERE player = ?1 AND moves.game = chain.game AND moves.mode = chain.mode
        AND moves.turn < chain.turn)
    DELETE FROM moves WHERE number IN (SELECT number FROM chain))";

constexpr Dialect kSqlite{.begin_snapshot = "BEGIN",
                          .among_uncounted = "INDEXED BY runs_uncounted",
                          .append_move = kAppendMove,
                          .link_move = ", newest_move = last_insert_rowid()",
                          .select_moves = kSelectMoves,
                          .among_indexed_moves = "AND bookmark = 1",
                          .erase_moves = kEraseMoves,
                          .older_levels = "retired = ?3 AND number <= ?4 ORDER BY number DESC",
                          .newer_levels = "retired = ?3 AND number >= ?4 ORDER BY number",
                          .links_moves = true};

}  // namespace

const Dialect& SqliteConnection::dialect() const { return kSqlite; }

}  // namespace stonecutter::store
