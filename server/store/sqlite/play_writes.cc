#include "store/sqlite/writes.h"

namespace stonecutter::store::writes {
namespace {

// `sql` takes the columns of progress in the table's order, and then `more`.
bool write_progress(Connection& database, std::string_view sql,
                    const service::ProgressRecord& progress, const auto&... more) {
  const auto& [player, game, mode] = progress.key;
  const auto& [phase, tries, robots, own_wins, levels_beaten, score] = progress.state;
  const auto& [run, chain, started, moved, week_score, least_time, suspicion, level_tried] =
      progress.ledger;
  return database.run(sql, player, game, mode, progress.turn, phase, tries, robots, own_wins,
                      levels_beaten, score, progress.level, progress.day, null_if_none(run),
                      Blob{chain}, started, moved, week_score, least_time, suspicion, level_tried,
                      more...) == 1;
}

bool advance_progress(Connection& database, const service::ProgressRecord& progress,
                      bool after_move) {
  constexpr std::string_view kUpdate = R"(
      UPDATE progress
      SET turn = ?4, phase = ?5, tries = ?6, robots = ?7, own_wins = ?8, levels_beaten = ?9,
          score = ?10, level = ?11, day = ?12, run = ?13, chain = ?14, started = ?15, moved = ?16,
          week_score = ?17, least_time = ?18, suspicion = ?19, level_tried = ?20,
          last_move = CASE WHEN ?21 THEN last_insert_rowid() ELSE last_move END
      WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?4 - 1)";
  return write_progress(database, kUpdate, progress, after_move);
}

bool write_recent(Connection& database, const service::ProgressRecord& progress) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO recent_levels (player, game, mode, numbers) VALUES (?, ?, ?, ?)
      ON CONFLICT (player, game, mode) DO UPDATE SET numbers = excluded.numbers)";
  const auto& [player, game, mode] = progress.key;
  return database.run(kUpsert, player, game, mode, Blob{pack_numbers(progress.recent)}) == 1;
}

}  // namespace

bool write(Connection& database, const service::AddLevel& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO levels (id, game, difficulty, retired, message, day, place)
      VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING number)";
  const auto& [entry, id, message, day, place] = add.level;
  const auto added = database.values<std::int64_t>(kInsert, id, entry.game, entry.difficulty,
                                                   entry.retired, Blob{message}, day, place);
  return !added.empty() && noted(database, Changed::kLevel, added[0], true);
}

bool write(Connection& database, const service::SetRetired& set) {
  return noted(
      database, Changed::kLevel, set.level,
      database.run("UPDATE levels SET retired = ? WHERE number = ?", set.retired, set.level) == 1);
}

bool write(Connection& database, const service::StartProgress& start) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO progress
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19,
             ?20, NULL
      FROM players WHERE id = ?1 ON CONFLICT DO NOTHING)";
  return write_progress(database, kInsert, start.progress) &&
         write_recent(database, start.progress);
}

bool write(Connection& database, const service::AdvanceProgress& advance) {
  return advance_progress(database, advance.progress, false);
}

bool write(Connection& database, const service::RecordMove& record) {
  constexpr std::string_view kAppend = R"(
      INSERT INTO moves (previous, player, game, mode, turn, run, level, tries, move, outcome, time)
      SELECT last_move, player, game, mode, turn, ?5, ?6, ?7, ?8, ?9, ?10 FROM progress
      WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?4)";
  const auto& [move, progress, dealt] = record;
  const auto& [player, game, mode] = progress.key;
  return database.run(kAppend, player, game, mode, move.turn, null_if_none(move.run), move.level,
                      move.tries, Blob{move.move}, Blob{move.outcome}, move.time) == 1 &&
         advance_progress(database, progress, true) && (!dealt || write_recent(database, progress));
}

bool write(Connection& database, const service::SaveRun& save) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO runs (id, player, game, mode, first_turn, started, levels_beaten, score,
                        last_turn, moved, week_score, chain, ended)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
      ON CONFLICT (id) DO UPDATE SET levels_beaten = ?7, score = ?8, last_turn = ?9, moved = ?10,
                                     week_score = ?11, chain = ?12, ended = ?13
      WHERE player = ?2 AND game = ?3 AND mode = ?4)";
  const service::RunRecord& run = save.run;
  return database.run(kUpsert, run.id, run.key.player, run.key.game, run.key.mode, run.first_turn,
                      run.started, run.levels_beaten, run.score, run.last_turn, run.last_move,
                      run.week_score, Blob{run.chain}, run.ended) == 1;
}

bool write(Connection& database, const service::SaveScore& save) {
  // The position is the one that the change is about to be given.
  constexpr std::string_view kUpsert = R"(
      INSERT INTO scores (board, player, run, points, reached, position)
      VALUES (?1, ?2, ?3, ?4, ?5, (SELECT coalesce(max(position), 0) + 1 FROM changes))
      ON CONFLICT (player, run, board)
      DO UPDATE SET points = ?4, reached = ?5, position = excluded.position
      RETURNING number)";
  const service::Score& score = save.score;
  return noted(database, Changed::kScore,
               database.value<std::int64_t>(kUpsert, score.board, score.player, score.run,
                                            score.points, score.reached),
               true);
}

bool write(Connection& database, const service::FlagRun& flag) {
  constexpr std::string_view kUpdate = R"(
      UPDATE runs SET flag = ?, flag_order = ?, status = CASE WHEN ? AND status = 1 THEN 2 ELSE status END
      WHERE id = ?)";
  for (const auto player : database.values<service::Id>(
           "SELECT player FROM runs WHERE id = ? AND flag IS NULL", flag.run)) {
    database.run(kUpdate, flag.evidence, record_change(database, Changed::kPlayer, player),
                 flag.hold, flag.run);
  }
  return true;
}

bool write(Connection& database, const service::SetRunStatus& set) {
  const auto owner = database.values<service::Id>(
      "UPDATE runs SET status = ? WHERE id = ? RETURNING player", set.status, set.run);
  return !owner.empty() && noted(database, Changed::kPlayer, owner[0], true);
}

}  // namespace stonecutter::store::writes
