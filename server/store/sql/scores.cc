#include "store/sql/scores.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "store/sql/reads.h"
#include "store/sql/writes.h"

namespace stonecutter::store {
namespace {

// An OmissionReason, or null for a score that counts. Both look-ups are in small indexes.
std::string omission_reason(const SqlConnection& database) {
  return fmt::format(R"(coalesce(
      (SELECT 4 FROM erasures WHERE erasures.player = scores.player),
      (SELECT status - 1 FROM runs {} WHERE id = scores.run AND status != 1),
      CASE WHEN merit = 0 THEN 4 END))",
                     database.dialect().among_uncounted);
}

}  // namespace

std::string select_counted(const SqlConnection& database, std::string_view source) {
  return fmt::format(
      "SELECT board, player, run, points, reached, commit_order FROM {} AND {} IS NULL", source,
      omission_reason(database));
}

void read_score(Row& row, service::Score& score) {
  row.into(score.board, score.player, score.run, score.points, score.reached, score.order);
}

// More points are better, and then an earlier time, which has 43 bits.
void update_merit(StatementBatch& batch, service::Id player, service::Id run) {
  constexpr std::string_view kUpdate = R"(
      UPDATE scores SET merit = coalesce((
        SELECT CASE WHEN status = 1 AND moves_removed = 0
                    THEN points * 8796093022208 + (8796093022207 - reached) ELSE 0 END
        FROM runs WHERE id = ?2 AND ended IS NOT NULL), 1)
      WHERE player = ?1 AND run = ?2)";
  batch.run(kUpdate, player, run);
}

void writes::write(StatementBatch& batch, const service::SaveScore& save) {
  constexpr std::string_view kUpdate = R"(
      UPDATE scores SET points = ?5, reached = ?6, commit_order = (SELECT value FROM next_order)
      WHERE player = ?3 AND run = ?4 AND board = ?2)";
  constexpr std::string_view kUpsert = R"(
      INSERT INTO scores (game, board, player, run, points, reached, commit_order)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT value FROM next_order))
      ON CONFLICT (player, run, board)
      DO UPDATE SET points = ?5, reached = ?6, commit_order = excluded.commit_order)";
  // The feed has a copy, or reading it would take a random page for each.
  constexpr std::string_view kNote = R"(
      INSERT INTO changes (kind, subject, board, run, points, reached, commit_order)
      SELECT ?1, player, board, run, points, reached, commit_order
      FROM scores WHERE player = ?2 AND run = ?3 AND board = ?4)";
  const auto& [board, player, run, points, reached, order] = save.score;
  const bool replaces = board.kind == service::BoardKind::kRating;
  batch.touch(player);
  if (replaces) batch.run("DELETE FROM scores WHERE player = ?1 AND board = ?2", player, board);
  batch.upsert(StatementBatch::Role::kPlain, kUpdate, kUpsert, board.game, board, player, run,
               points, reached);
  batch.note_by(kNote, Changed::kScore, player, run, board);
  if (!replaces) return;
  // A score that does not count is left out of the feed, and would leave the old one standing.
  batch.note_found(Changed::kRescore, R"(
      number FROM scores WHERE player = ?2 AND run = ?3 AND board = ?4
        AND EXISTS (SELECT 1 FROM runs WHERE id = ?3 AND status != 1))",
                   player, run, board);
}

namespace reads {

BoardSlice board(SqlConnection& database, BoardId id, std::int64_t from, int limit) {
  const std::string sql = fmt::format(R"(
      SELECT board, player, run, points, reached, commit_order, number, {} FROM scores
      WHERE game = ?1 AND board = ?2 AND number >= ?3 ORDER BY number LIMIT ?4)",
                                      omission_reason(database));
  BoardSlice slice;
  int rows = 0;
  database.execute(sql, to_values(id.game, id, from, limit), [&](Row& row) {
    Score score;
    std::int64_t number = 0;
    std::optional<OmissionReason> reason;
    read_score(row, score);
    row.into(number, reason);
    if (!reason) slice.scores.push_back(score);
    if (reason && reason != OmissionReason::kDeleted) slice.moderated.push_back(score.player);
    if (++rows == limit) slice.next = number + 1;
  });
  return slice;
}

// It is of the run that goes on, or else of the highest merit.
std::optional<Score> best_score(SqlConnection& database, BoardId id, Id player) {
  const std::string own = "scores WHERE player = ?1 AND board = ?2";
  const auto scores = database.rows<Score>(
      select_counted(database, own + " AND merit = 1") + " UNION ALL " +
          select_counted(database,
                         own + " AND merit = (SELECT max(merit) FROM " + own + " AND merit > 1)"),
      read_score, player, id);
  if (scores.empty()) return std::nullopt;
  return std::ranges::min(scores, {}, [](const Score& score) {
    return std::tuple(-score.points, score.reached, score.order);
  });
}

std::vector<BoardId> boards_of_run(SqlConnection& database, Id player, Id run) {
  return database.values<BoardId>("SELECT board FROM scores WHERE player = ?1 AND run = ?2", player,
                                  run);
}

std::vector<LeftOutScore> left_out(SqlConnection& database, BoardId id, Id player, bool all,
                                   LeftOutScore::Position after, int limit) {
  const std::string sql = fmt::format(R"(
      SELECT merit, number, run, points, {} FROM scores
      WHERE player = ?1 AND board = ?2 AND (merit, run) > (?3, ?4) {} ORDER BY merit, run LIMIT ?5)",
                                      omission_reason(database), all ? "" : "AND merit <= 1");
  const auto read = [](Row& row, LeftOutScore& own) {
    row.into(own.position[0], own.number, own.run, own.points, own.reason);
    own.position[1] = own.run;
  };
  return database.rows<LeftOutScore>(sql, read, player, id, after[0], after[1], limit);
}

std::vector<Id> erased_runs(SqlConnection& database, BoardId id, Id after, int limit) {
  return database.values<Id>(
      "SELECT run FROM deleted_runs WHERE board = ?1 AND run > ?2 ORDER BY run LIMIT ?3", id, after,
      limit);
}

// Hops down the index from one board of a game to its next, rather than reading every score.
std::vector<BoardId> boards(SqlConnection& database, const std::vector<GameNumber>& games,
                            std::int64_t latest, int limit) {
  std::set<BoardId> next_of_each;
  const auto look = [&](GameNumber game, std::int64_t from) {
    if (const auto next = database.value<std::optional<BoardId>>(
            "SELECT max(board) FROM scores WHERE game = ?1 AND board <= ?2", game, from))
      next_of_each.insert(*next);
  };
  for (const GameNumber game : games) look(game, latest);
  std::vector<BoardId> found;
  while (std::ssize(found) < limit && !next_of_each.empty()) {
    found.push_back(next_of_each.extract(std::prev(next_of_each.end())).value());
    look(found.back().game, found.back().number() - 1);
  }
  return found;
}

}  // namespace reads

}  // namespace stonecutter::store
