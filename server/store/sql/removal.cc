#include <string>

#include <fmt/format.h>

#include "service/limits.h"
#include "store/sql/reads.h"
#include "store/sql/scores.h"
#include "store/sql/writes.h"

namespace stonecutter::store {

// All that takes rows away, a slice at a time: a deleted player's, a canceled race's, old moves and
// the feed.

using service::kRowsWrittenInSlice;

namespace writes {
namespace {

// Raises the mark to the last of the moves that meet the condition.
void mark_moves(StatementBatch& batch, MoveMark kind, std::string_view condition,
                const auto&... parameters) {
  batch.touch(StatementBatch::kUnowned);
  batch.run(fmt::format(R"(
      INSERT INTO move_marks (kind, number)
      SELECT {}, number FROM moves WHERE {} ORDER BY number DESC LIMIT 1
      ON CONFLICT (kind) DO UPDATE SET number = excluded.number WHERE excluded.number > move_marks.number)",
                        static_cast<int>(kind), condition),
            parameters...);
}

}  // namespace

void write(StatementBatch& batch, const service::ErasePlayer& erase) {
  constexpr std::string_view kEndTokens = R"(
      INSERT INTO restrictions (player, deleted, ending_order)
      VALUES (?1, 1, (SELECT value FROM next_order)))";
  const service::Id player = erase.player;
  batch.touch(player);
  batch.touch(StatementBatch::kUnowned);  // For the learner, judged cases and the order of endings.
  if (batch.dialect().links_moves) {
    batch.run(R"(
        UPDATE moves SET bookmark = 1
        WHERE number IN (SELECT newest_move FROM progress WHERE player = ?1))",
              player);
  }
  batch.run("DELETE FROM seats WHERE player = ?1 AND race = 0", player);
  for (const std::string table : {"ratings", "recent_levels", "progress", "link_codes", "devices",
                                  "restrictions", "judged_cases", "skills", "distrust"}) {
    batch.run("DELETE FROM " + table + " WHERE player = ?1", player);
  }
  batch.run("UPDATE kept_runs SET player = NULL WHERE player = ?1", player);
  batch.run(kEndTokens, player);
  batch.run("INSERT INTO erasures VALUES (?1) ON CONFLICT DO NOTHING", player);
  batch.require("DELETE FROM players WHERE id = ?1", player);
  batch.note(Changed::kPlayer, player);
}

void write(StatementBatch& batch, const service::EraseHistory& erase) {
  const std::string scores = " FROM scores WHERE player = ?1 ORDER BY run, board LIMIT ?2";
  const auto run = [&](std::string_view sql) { batch.run(sql, erase.player, kRowsWrittenInSlice); };
  batch.touch(erase.player);
  mark_moves(batch, MoveMark::kGiven, "true");
  run(batch.dialect().erase_moves);
  run("INSERT INTO deleted_runs SELECT board, run" + scores + " ON CONFLICT DO NOTHING");
  run("DELETE FROM scores WHERE number IN (SELECT number" + scores + ")");
  run("DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE player = ?1 LIMIT ?2)");
  run(R"(
      DELETE FROM meetings WHERE player = ?1
        AND level IN (SELECT level FROM meetings WHERE player = ?1 ORDER BY level LIMIT ?2))");
  run(R"(
      UPDATE audit SET player = NULL, run = NULL, detail = '', reason = ''
      WHERE number IN (SELECT number FROM audit WHERE player = ?1 LIMIT ?2))");
  batch.run(fmt::format(R"(
      DELETE FROM erasures WHERE player = ?1
        AND NOT EXISTS (SELECT 1 FROM moves WHERE player = ?1 {})
        AND NOT EXISTS (SELECT 1 FROM scores WHERE player = ?1)
        AND NOT EXISTS (SELECT 1 FROM runs WHERE player = ?1)
        AND NOT EXISTS (SELECT 1 FROM meetings WHERE player = ?1)
        AND NOT EXISTS (SELECT 1 FROM audit WHERE player = ?1))",
                        batch.dialect().among_indexed_moves),
            erase.player);
}

void write(StatementBatch& batch, const service::DropRun& drop) {
  batch.touch(drop.player);
  batch.run("DELETE FROM runs WHERE id = ?1 AND last_turn < first_turn", drop.run);
}

void write(StatementBatch& batch, const service::EraseRace& erase) {
  batch.touch(erase.race);
  batch.run(R"(
      DELETE FROM race_events
      WHERE entry IN (SELECT entry FROM race_events WHERE race = ?1 ORDER BY number LIMIT ?2))",
            erase.race, kRowsWrittenInSlice);
  batch.run(
      "DELETE FROM races WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM race_events WHERE race = ?1)",
      erase.race);
}

// A run is marked before any of its moves go, so that it never counts without all of them.
void write(StatementBatch& batch, const service::RemoveMoves& remove) {
  const service::OldMoves& old = remove.moves;
  for (const auto [player, run] : old.spare_runs) {
    batch.touch(player);
    batch.run(fmt::format("UPDATE runs SET moves_removed = 1 WHERE player = ?1 AND id = ?2 AND "
                          "moves_removed = 0 AND {}",
                          kIsSpareRun),
              player, run, old.before);
    update_merit(batch, player, run);
  }
  const std::string goes = R"((
      number > ?1 AND number <= ?2 AND CASE WHEN run IS NULL THEN time < ?3
      ELSE EXISTS (SELECT 1 FROM runs WHERE id = run AND moves_removed = 1) END))";
  if (batch.dialect().links_moves) {
    batch.run(fmt::format(R"(
        UPDATE moves SET bookmark = 1
        WHERE number IN (SELECT previous FROM moves WHERE {0}) AND NOT {0})",
                          goes),
              old.after, old.through, old.before);
  }
  mark_moves(batch, MoveMark::kGiven, "true");
  mark_moves(batch, MoveMark::kRemoved, goes, old.after, old.through, old.before);
  batch.run("DELETE FROM moves WHERE " + goes, old.after, old.through, old.before);
}

// These rows are small and lie together, so a slice is many of them.
void write(StatementBatch& batch, const service::TrimFeed& trim) {
  batch.require(R"(
      DELETE FROM changes
      WHERE position IN (SELECT position FROM changes WHERE position < ?1 ORDER BY position LIMIT ?2)
        AND position < (SELECT max(position) FROM changes))",
                trim.position, 16 * kRowsWrittenInSlice);
}

}  // namespace writes

namespace reads {

std::vector<Id> players_being_erased(SqlConnection& database, Id after, int limit) {
  return database.values<Id>(
      "SELECT player FROM erasures WHERE player > ?1 ORDER BY player LIMIT ?2", after, limit);
}

OldMoves old_moves(SqlConnection& database, std::int64_t after, Time before, int limit) {
  constexpr std::string_view kBounds = R"(
      SELECT coalesce(max(number), ?1), min(time), count(CASE WHEN run IS NULL AND time < ?2 THEN 1 END)
      FROM (SELECT number, time, run FROM moves WHERE number > ?1 ORDER BY number LIMIT ?3) AS slice)";
  OldMoves old{.after = after, .before = before};
  database.execute(kBounds, to_values(after, before, limit),
                   [&](Row& row) { row.into(old.through, old.earliest, old.has_warm_ups); });
  const auto read = [](Row& row, OldMoves::Run& run) { row.into(run.player, run.id); };
  old.spare_runs = database.rows<OldMoves::Run>(fmt::format(R"(
      SELECT player, id
      FROM (SELECT DISTINCT run FROM moves WHERE number > ?1 AND number <= ?2) AS slice CROSS JOIN runs
      WHERE id = slice.run AND (moves_removed = 1 OR {}))",
                                                            kIsSpareRun),
                                                read, after, old.through, before);
  return old;
}

}  // namespace reads

}  // namespace stonecutter::store
