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
      INSERT INTO levels (id, game, difficulty, retired, purpose, secret_until, place, message)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO NOTHING)";
  const auto& [entry, id, message, secret_until, place] = add.level;
  batch.touch(StatementBatch::kUnowned);
  batch.require(kInsert, id, entry.game, entry.difficulty, entry.retired, entry.use, secret_until,
                place, Blob{message});
  batch.note_found(Changed::kLevel, "number FROM levels WHERE id = ?2", id);
}

void write(StatementBatch& batch, const service::SetRetired& set) {
  batch.touch(StatementBatch::kUnowned);
  batch.require("UPDATE levels SET retired = ?2 WHERE number = ?1", set.level, set.retired);
  batch.note(Changed::kLevel, set.level);
}

void write(StatementBatch& batch, const service::TakeLevel& take) {
  batch.touch(StatementBatch::kUnowned);
  batch.require(
      "UPDATE levels SET purpose = 4, secret_until = ?2 WHERE number = ?1 AND purpose = 3",
      take.level, take.secret_until);
  batch.note(Changed::kLevel, take.level);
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
