#include "store/sql/writes.h"

namespace stonecutter::store::writes {

void write(StatementBatch& batch, const service::AddGame& add) {
  const auto& [number, name] = add.game;
  batch.touch(StatementBatch::kUnowned);
  batch.require("INSERT INTO games (number, name) VALUES (?1, ?2) ON CONFLICT DO NOTHING", number,
                name);
  batch.note(Changed::kGame, static_cast<std::int64_t>(number));
}

void write(StatementBatch& batch, const service::AddLevel& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO levels (id, game, difficulty, retired, purpose, secret_until, place, message,
                          playlist, period, imported)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO NOTHING)";
  const auto& [entry, id, message, secret_until, place, playlist, period, imported] = add.level;
  batch.touch(StatementBatch::kUnowned);
  batch.require(kInsert, id, entry.game, entry.difficulty, entry.retired, entry.use, secret_until,
                place, Blob{message}, playlist, period, imported);
  batch.note_found(Changed::kLevel, "number FROM levels WHERE id = ?2", id);
}

void write(StatementBatch& batch, const service::SetRetired& set) {
  batch.touch(StatementBatch::kUnowned);
  batch.require("UPDATE levels SET retired = ?2 WHERE number = ?1", set.level, set.retired);
  batch.note(Changed::kLevel, set.level);
}

void write(StatementBatch& batch, const service::TakeLevel& take) {
  constexpr std::string_view kUpdate = R"(
      UPDATE levels SET purpose = 4, secret_until = ?2
      WHERE number = ?1 AND purpose = 3 AND retired = 0)";
  batch.touch(StatementBatch::kUnowned);
  batch.require(kUpdate, take.level, take.secret_until);
  batch.note(Changed::kLevel, take.level);
}

void write(StatementBatch& batch, const service::TakeLevelForDay& take) {
  constexpr std::string_view kUpdate = R"(
      UPDATE levels SET purpose = 2, secret_until = ?3, place = ?4
      WHERE number = ?1 AND purpose = 3 AND retired = 0 AND NOT EXISTS (
          SELECT 1 FROM levels WHERE game = ?2 AND secret_until = ?3 AND place = ?4 AND purpose = 2))";
  batch.touch(StatementBatch::kUnowned);
  batch.require(kUpdate, take.level, take.game, take.secret_until, take.place);
  batch.note(Changed::kLevel, take.level);
}

void write(StatementBatch& batch, const service::ReturnToReserve& give) {
  batch.touch(StatementBatch::kUnowned);
  batch.run(
      R"(
      UPDATE levels SET purpose = 3, secret_until = ?2, place = 0
      WHERE number = ?1 AND purpose IN (2, 4))",
      give.level, service::Time::max());
  batch.note(Changed::kLevel, give.level);
}

void write(StatementBatch& batch, const service::SaveCase& save) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO judged_cases (game, version, kind, slot, player, level, move, percent, milliseconds)
      SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9
      WHERE ?5 = 0 OR EXISTS (SELECT 1 FROM players WHERE id = ?5)
      ON CONFLICT (game, version, kind, slot)
      DO UPDATE SET player = ?5, level = ?6, move = ?7, percent = ?8, milliseconds = ?9)";
  const auto& [game, version, kind, slot, player, level, move, percent, milliseconds] = save.judged;
  batch.touch(StatementBatch::kUnowned);
  batch.run(kUpsert, game, version, kind, slot, player, level, Blob{move}, percent, milliseconds);
}

void write(StatementBatch& batch, const service::SetCheckedThrough& set) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO game_versions (game, version, checked_through) VALUES (?1, ?2, ?3)
      ON CONFLICT (game, version) DO UPDATE SET checked_through = ?3)";
  batch.touch(StatementBatch::kUnowned);
  batch.run(kUpsert, set.game, set.version, set.level);
}

void write(StatementBatch& batch, const service::RevealLevel& reveal) {
  batch.run("UPDATE levels SET secret_until = ?2 WHERE number = ?1 AND purpose = 4", reveal.level,
            reveal.time);
}

void write(StatementBatch& batch, const service::AddPlays& add) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO plays (game, band, tries, wins) VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT (game, band) DO UPDATE SET tries = plays.tries + ?3, wins = plays.wins + ?4)";
  const auto [game, band, tries, wins] = add.plays;
  batch.touch(StatementBatch::kUnowned);
  batch.run(kUpsert, game, band, tries, wins);
}

}  // namespace stonecutter::store::writes
