#include <fmt/format.h>

#include "store/sql/scores.h"
#include "store/sql/writes.h"

namespace stonecutter::store::writes {
namespace {

constexpr std::string_view kProgressColumns = R"(
    turn, phase, tries, robots, own_wins, levels_beaten, score, level, day, race, run, chain, started,
    moved, week_score, pace, too_quick, race_clock, text_bytes, levels_skipped, earlier_runs,
    move_count, latest_levels)";

constexpr std::string_view kScoresOfRun = "number FROM scores WHERE player = ?2 AND run = ?3";

// `sql` takes the key, kProgressColumns, and then `more`.
void write_progress(StatementBatch& batch, std::string_view sql,
                    const service::ProgressRecord& progress, const auto&... more) {
  const auto& [player, game, mode] = progress.key;
  const auto& [phase, tries, robots, own_wins, levels_beaten, score, levels_skipped, earlier_runs,
               moves] = progress.state;
  const auto& [run, chain, started, moved, week_score, pace, too_quick, text_bytes] =
      progress.evidence;
  const std::span recent(progress.recent);
  const std::string latest =
      pack_numbers(recent.last(std::min(progress.latest_levels, recent.size())));
  batch.touch(player);
  batch.require(sql, player, game, mode, progress.turn, phase, tries, robots, own_wins,
                levels_beaten, score, progress.level, progress.day, null_if_none(progress.race),
                null_if_none(run), Blob{chain}, started, moved, week_score, pace, too_quick,
                progress.race_clock, text_bytes, levels_skipped, earlier_runs, moves, Blob{latest},
                more...);
}

void replace_progress(StatementBatch& batch, const service::ProgressRecord& progress, int from_turn,
                      std::string_view more = {}, std::string_view condition = {}) {
  std::string sql = R"(
      UPDATE progress
      SET turn = ?4, phase = ?5, tries = ?6, robots = ?7, own_wins = ?8, levels_beaten = ?9,
          score = ?10, level = ?11, day = ?12, race = ?13, run = ?14, chain = ?15, started = ?16,
          moved = ?17, week_score = ?18, pace = ?19, too_quick = ?20, race_clock = ?21,
          text_bytes = ?22, levels_skipped = ?23, earlier_runs = ?24, move_count = ?25,
          latest_levels = ?26)";
  sql.append(more).append(" WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?27");
  sql.append(condition);
  write_progress(batch, sql, progress, from_turn);
}

void write_recent(StatementBatch& batch, const service::ProgressRecord& progress) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO recent_levels (player, game, mode, numbers) VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT (player, game, mode) DO UPDATE SET numbers = excluded.numbers)";
  const auto& [player, game, mode] = progress.key;
  if (progress.recent.size() <= progress.latest_levels) return;
  batch.run(kUpsert, player, game, mode, Blob{pack_numbers(progress.recent)});
}

}  // namespace

void write(StatementBatch& batch, const service::StartProgress& start) {
  static const std::string insert = fmt::format(R"(
      INSERT INTO progress (player, game, mode, {})
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19,
             ?20, ?21, ?22, ?23, ?24, ?25, ?26
      FROM players WHERE id = ?1 ON CONFLICT DO NOTHING)",
                                                kProgressColumns);
  write_progress(batch, insert, start.progress);
  write_recent(batch, start.progress);
}

void write(StatementBatch& batch, const service::AdvanceProgress& advance) {
  replace_progress(batch, advance.progress, advance.progress.turn - 1);
  write_recent(batch, advance.progress);
  // The turn that has no move may be one that would have been a bookmark.
  if (!batch.dialect().links_moves) return;
  const auto& [player, game, mode] = advance.progress.key;
  batch.run(R"(
      UPDATE moves SET bookmark = 1
      WHERE number = (SELECT newest_move FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3))",
            player, game, mode);
}

void write(StatementBatch& batch, const service::SetProgressAside& set) {
  const auto& [player, game, mode] = set.key;
  batch.touch(player);
  batch.run("DELETE FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3", player, game,
            aside(mode));
  batch.run(fmt::format(R"(
      INSERT INTO progress (player, game, mode, {0})
      SELECT player, game, ?4, {0} FROM progress WHERE player = ?1 AND game = ?2 AND mode = ?3)",
                        kProgressColumns),
            player, game, mode, aside(mode));
}

void write(StatementBatch& batch, const service::RestoreProgress& restore) {
  replace_progress(batch, restore.progress, restore.from_turn);
}

void write(StatementBatch& batch, const service::RecordMove& record) {
  const auto& [move, progress, saves_recent] = record;
  const auto& [player, game, mode] = progress.key;
  batch.require(batch.dialect().append_move, player, game, mode, move.turn, null_if_none(move.run),
                move.level, move.tries, Blob{move.move}, Blob{move.outcome}, move.time,
                batch.number_for_move());
  // The replica that judged the move may not have heard of a closing yet.
  constexpr std::string_view kIsNotClosed =
      " AND NOT EXISTS (SELECT 1 FROM playlists WHERE number = ?3 AND closed IS NOT NULL)";
  replace_progress(batch, progress, move.turn, batch.dialect().link_move,
                   mode.playlist != service::kNoPlaylist ? kIsNotClosed : "");
  if (saves_recent) write_recent(batch, progress);
}

void write(StatementBatch& batch, const service::SaveRun& save) {
  constexpr std::string_view kChange = R"(
      SET levels_beaten = ?7, score = ?8, last_turn = ?9, moved = ?10, week_score = ?11,
          chain = ?12, ended = ?13, levels_skipped = ?16, ending = ?17,
          rules_version = coalesce(nullif(?15, 0), runs.rules_version)
      WHERE runs.id = ?1 AND runs.player = ?2 AND runs.game = ?3 AND runs.mode = ?4)";
  static const std::string update = fmt::format("UPDATE runs {}", kChange);
  static const std::string upsert = fmt::format(R"(
      INSERT INTO runs (id, player, game, mode, first_turn, started, levels_beaten, score,
                        last_turn, moved, week_score, chain, ended, race, rules_version,
                        levels_skipped, ending)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)
      ON CONFLICT (id) DO UPDATE {})",
                                                kChange);
  const service::RunRecord& run = save.run;
  batch.touch(run.key.player);
  batch.upsert(StatementBatch::Role::kRequired, update, upsert, run.id, run.key.player,
               run.key.game, run.key.mode, run.first_turn, run.started, run.levels_beaten,
               run.score, run.last_turn, run.last_move, run.week_score, Blob{run.chain}, run.ended,
               null_if_none(run.race), run.rules_version, run.levels_skipped, run.ending);
  if (run.ended && run.score > 0) update_merit(batch, run.key.player, run.id);
}

void write(StatementBatch& batch, const service::FlagRun& flag) {
  constexpr std::string_view kUpdate = R"(
      UPDATE runs SET flag = ?2, flag_order = (SELECT value FROM next_order), doubted = 1,
                      status = CASE WHEN ?3 = 1 AND status = 1 THEN 2 ELSE status END
      WHERE id = ?1 AND flag IS NULL)";
  batch.touch(flag.player);
  batch.run(kUpdate, flag.run, flag.evidence, flag.hold);
  if (flag.hold) {
    batch.note_found(Changed::kRescore, kScoresOfRun, flag.player, flag.run);
    update_merit(batch, flag.player, flag.run);
  }
  update_distrust(batch, flag.player);
}

void write(StatementBatch& batch, const service::SetRunStatus& set) {
  batch.touch(set.player);
  batch.require("UPDATE runs SET status = ?3, doubted = ?4 WHERE player = ?1 AND id = ?2",
                set.player, set.run, set.status, set.status != service::RunStatus::kCounted);
  batch.note_found(Changed::kRescore, kScoresOfRun, set.player, set.run);
  update_merit(batch, set.player, set.run);
  update_distrust(batch, set.player);
}

}  // namespace stonecutter::store::writes
