#include "store/sql/writes.h"

namespace stonecutter::store::writes {
namespace {

// `sql` takes the columns of progress in the table's order.
void write_progress(StatementBatch& batch, std::string_view sql,
                    const service::ProgressRecord& progress) {
  const auto& [player, game, mode] = progress.key;
  const auto& [phase, tries, robots, own_wins, levels_beaten, score] = progress.state;
  const auto& [run, chain, started, moved, week_score, pace, suspicion, level_tried, text_bytes] =
      progress.evidence;
  batch.touch(player);
  batch.require(sql, player, game, mode, progress.turn, phase, tries, robots, own_wins,
                levels_beaten, score, progress.level, progress.day, null_if_none(progress.race),
                null_if_none(run), Blob{chain}, started, moved, week_score, pace, suspicion,
                level_tried, progress.race_clock, text_bytes);
}

void advance_progress(StatementBatch& batch, const service::ProgressRecord& progress,
                      std::string_view more = {}) {
  std::string sql = R"(
      UPDATE progress
      SET turn = ?4, phase = ?5, tries = ?6, robots = ?7, own_wins = ?8, levels_beaten = ?9,
          score = ?10, level = ?11, day = ?12, race = ?13, run = ?14, chain = ?15, started = ?16,
          moved = ?17, week_score = ?18, pace = ?19, suspicion = ?20, level_tried = ?21,
          race_clock = ?22, text_bytes = ?23)";
  sql.append(more).append(" WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?4 - 1");
  write_progress(batch, sql, progress);
}

void write_recent(StatementBatch& batch, const service::ProgressRecord& progress) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO recent_levels (player, game, mode, numbers) VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT (player, game, mode) DO UPDATE SET numbers = excluded.numbers)";
  const auto& [player, game, mode] = progress.key;
  batch.run(kUpsert, player, game, mode, Blob{pack_numbers(progress.recent)});
}

}  // namespace

void write(StatementBatch& batch, const service::StartProgress& start) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO progress (player, game, mode, turn, phase, tries, robots, own_wins, levels_beaten,
                            score, level, day, race, run, chain, started, moved, week_score,
                            pace, suspicion, level_tried, race_clock, text_bytes)
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19,
             ?20, ?21, ?22, ?23
      FROM players WHERE id = ?1 ON CONFLICT DO NOTHING)";
  write_progress(batch, kInsert, start.progress);
  write_recent(batch, start.progress);
}

void write(StatementBatch& batch, const service::AdvanceProgress& advance) {
  advance_progress(batch, advance.progress);
}

void write(StatementBatch& batch, const service::RecordMove& record) {
  const auto& [move, progress, dealt] = record;
  const auto& [player, game, mode] = progress.key;
  batch.require(batch.dialect().append_move, player, game, mode, move.turn, null_if_none(move.run),
                move.level, move.tries, Blob{move.move}, Blob{move.outcome}, move.time);
  advance_progress(batch, progress, batch.dialect().link_move);
  if (dealt) write_recent(batch, progress);
}

void write(StatementBatch& batch, const service::SaveRun& save) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO runs (id, player, game, mode, first_turn, started, levels_beaten, score,
                        last_turn, moved, week_score, chain, ended, race, rules_version)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
      ON CONFLICT (id) DO UPDATE SET levels_beaten = ?7, score = ?8, last_turn = ?9, moved = ?10,
                                     week_score = ?11, chain = ?12, ended = ?13,
                                     rules_version = coalesce(nullif(?15, 0), runs.rules_version)
      WHERE runs.player = ?2 AND runs.game = ?3 AND runs.mode = ?4)";
  const service::RunRecord& run = save.run;
  batch.touch(run.key.player);
  batch.require(kUpsert, run.id, run.key.player, run.key.game, run.key.mode, run.first_turn,
                run.started, run.levels_beaten, run.score, run.last_turn, run.last_move,
                run.week_score, Blob{run.chain}, run.ended, null_if_none(run.race),
                run.rules_version);
}

void write(StatementBatch& batch, const service::SaveScore& save) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO scores (board, player, run, points, reached, commit_order)
      VALUES (?1, ?2, ?3, ?4, ?5, (SELECT value FROM next_order))
      ON CONFLICT (player, run, board)
      DO UPDATE SET points = ?4, reached = ?5, commit_order = excluded.commit_order)";
  const auto& [board, player, run, points, reached, order] = save.score;
  batch.touch(player);
  // The sum keeps the search to the player's rows, rather than the board's.
  if (board.kind == service::BoardKind::kRating) {
    batch.run("DELETE FROM scores WHERE player = ?1 AND board + 0 = ?2", player, board);
    // A score that does not count is left out of the feed, and would leave the old one standing.
    batch.note_found(Changed::kPlayer, "player FROM runs WHERE id = ?2 AND status != 1", run);
  }
  batch.run(kUpsert, board, player, run, points, reached);
  batch.note_found(Changed::kScore,
                   "number FROM scores WHERE player = ?2 AND run = ?3 AND board = ?4", player, run,
                   board);
}

void write(StatementBatch& batch, const service::FlagRun& flag) {
  constexpr std::string_view kUpdate = R"(
      UPDATE runs SET flag = ?2, flag_order = (SELECT value FROM next_order),
                      status = CASE WHEN ?3 = 1 AND status = 1 THEN 2 ELSE status END
      WHERE id = ?1 AND flag IS NULL)";
  batch.run(kUpdate, flag.run, flag.evidence, flag.hold);
  batch.note_found(Changed::kPlayer, "player FROM runs WHERE id = ?2", flag.run);
}

void write(StatementBatch& batch, const service::SetRunStatus& set) {
  batch.require("UPDATE runs SET status = ?2 WHERE id = ?1", set.run, set.status);
  batch.note_found(Changed::kPlayer, "player FROM runs WHERE id = ?2", set.run);
}

}  // namespace stonecutter::store::writes
