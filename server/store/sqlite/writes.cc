#include "store/sqlite/writes.h"

#include "store/sqlite/columns.h"

namespace stonecutter::store {
namespace {

bool write(Connection& database, const service::AddTokenKey& add) {
  return database.run("INSERT INTO token_keys (id, secret) VALUES (?, ?) ON CONFLICT DO NOTHING",
                      add.key.id, Blob{add.key.secret}) == 1;
}

bool write(Connection& database, const service::AddPlayer& add) {
  const auto& [id, display_name, created] = add.player;
  return database.run(
             "INSERT INTO players (id, display_name, created) VALUES (?, ?, ?) ON CONFLICT DO "
             "NOTHING",
             id, display_name, created) == 1;
}

bool write(Connection& database, const service::AddDevice& add) {
  const auto& [id, player, secret_hash, created] = add.device;
  return database.run(R"(
      INSERT INTO devices (id, player, secret_hash, created) VALUES (?, ?, ?, ?)
      ON CONFLICT DO NOTHING)",
                      id, player, Blob{secret_hash}, created) == 1;
}

bool write(Connection& database, const service::RenamePlayer& rename) {
  return database.run("UPDATE players SET display_name = ? WHERE id = ?", rename.display_name,
                      rename.player) == 1;
}

bool write(Connection& database, const service::AddLevel& add) {
  const auto& [entry, id, message] = add.level;
  return database.run(R"(
      INSERT INTO levels (id, game, difficulty, retired, message) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT DO NOTHING)",
                      id, entry.game, entry.difficulty, entry.retired, Blob{message}) == 1 &&
         database.run("INSERT INTO changes (kind, subject) VALUES (?, last_insert_rowid())",
                      kLevelChange) == 1;
}

bool write(Connection& database, const service::SetRetired& set) {
  return database.run("UPDATE levels SET retired = ? WHERE number = ?", set.retired, set.level) ==
             1 &&
         database.run("INSERT INTO changes (kind, subject) VALUES (?, ?)", kLevelChange,
                      set.level) == 1;
}

// `sql` takes the columns of progress in the table's order.
bool write_progress(Connection& database, std::string_view sql,
                    const service::ProgressRecord& progress) {
  const auto& [player, game, mode] = progress.key;
  const auto& [phase, tries, robots, own_wins, levels_beaten, score] = progress.state;
  return database.run(sql, player, game, mode, progress.turn, phase, tries, robots, own_wins,
                      levels_beaten, score, null_if_none(progress.run), progress.level) == 1;
}

bool write_recent(Connection& database, const service::ProgressRecord& progress) {
  const auto& [player, game, mode] = progress.key;
  return database.run(R"(
      INSERT INTO recent_levels (player, game, mode, numbers) VALUES (?, ?, ?, ?)
      ON CONFLICT (player, game, mode) DO UPDATE SET numbers = excluded.numbers)",
                      player, game, mode, Blob{pack_numbers(progress.recent)}) == 1;
}

bool write(Connection& database, const service::StartProgress& start) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO progress (player, game, mode, turn, phase, tries, robots, own_wins,
                            levels_beaten, score, run, level)
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12 FROM players WHERE id = ?1
      ON CONFLICT DO NOTHING)";
  return write_progress(database, kInsert, start.progress) &&
         write_recent(database, start.progress);
}

bool write(Connection& database, const service::RecordMove& record) {
  constexpr std::string_view kAppend = R"(
      INSERT INTO moves (previous, player, game, mode, turn, run, level, tries, move, outcome, time)
      SELECT last_move, player, game, mode, turn, ?5, ?6, ?7, ?8, ?9, ?10 FROM progress
      WHERE player = ?1 AND game = ?2 AND mode = ?3 AND turn = ?4)";
  constexpr std::string_view kUpdate = R"(
      UPDATE progress
      SET turn = ?4, phase = ?5, tries = ?6, robots = ?7, own_wins = ?8, levels_beaten = ?9,
          score = ?10, run = ?11, level = ?12, last_move = last_insert_rowid()
      WHERE player = ?1 AND game = ?2 AND mode = ?3)";
  const auto& [move, progress, dealt] = record;
  const auto& [player, game, mode] = progress.key;
  return database.run(kAppend, player, game, mode, move.turn, null_if_none(move.run), move.level,
                      move.tries, Blob{move.move}, Blob{move.outcome}, move.time) == 1 &&
         write_progress(database, kUpdate, progress) &&
         (!dealt || write_recent(database, progress));
}

bool write(Connection& database, const service::SaveRun& save) {
  const service::RunRecord& run = save.run;
  return database.run(R"(
      INSERT INTO runs (id, player, game, mode, first_turn, last_turn, levels_beaten, score,
                        started, ended)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
      ON CONFLICT (id) DO UPDATE SET last_turn = ?6, levels_beaten = ?7, score = ?8, ended = ?10
      WHERE player = ?2 AND game = ?3 AND mode = ?4)",
                      run.id, run.key.player, run.key.game, run.key.mode, run.first_turn,
                      run.last_turn, run.levels_beaten, run.score, run.started, run.ended) == 1;
}

}  // namespace

bool apply(Connection& database, const service::Write& any) {
  return std::visit([&](const auto& own) { return write(database, own); }, any);
}

}  // namespace stonecutter::store
