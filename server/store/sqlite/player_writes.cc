#include "store/sqlite/writes.h"

namespace stonecutter::store::writes {

bool write(Connection& database, const service::AddKey& add) {
  const auto& [id, purpose, secret] = add.key;
  return noted(
      database, Changed::kKey, id,
      database.run("INSERT INTO keys (id, purpose, secret) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                   id, purpose, Blob{secret}) == 1);
}

bool write(Connection& database, const service::AddPlayer& add) {
  const auto& [id, display_name, created] = add.player;
  return database.run(
             "INSERT INTO players (id, display_name, created) VALUES (?, ?, ?) ON CONFLICT DO "
             "NOTHING",
             id, display_name, created) == 1;
}

bool write(Connection& database, const service::AddDevice& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO devices (id, player, secret_hash, created, identity)
      SELECT ?1, id, ?3, ?4, ?5 FROM players
      WHERE id = ?2 AND (SELECT count(*) FROM devices WHERE player = ?2) < ?6
      ON CONFLICT DO NOTHING)";
  const service::DeviceRecord& device = add.device;
  return database.run(kInsert, device.id, device.player, Blob{device.secret_hash}, device.created,
                      device.identity, service::kMostDevices) == 1;
}

bool write(Connection& database, const service::SetLinkCode& set) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO link_codes (player, code_hash, expires) SELECT id, ?, ? FROM players WHERE id = ?
      ON CONFLICT DO NOTHING)";
  database.run("DELETE FROM link_codes WHERE player = ?", set.player);
  return database.run(kInsert, Blob{set.code_hash}, set.expires, set.player) == 1;
}

bool write(Connection& database, const service::UseLinkCode& use) {
  return database.run("UPDATE link_codes SET used_by = ? WHERE code_hash = ? AND used_by IS NULL",
                      use.device, Blob{use.code_hash}) == 1;
}

bool write(Connection& database, const service::RenamePlayer& rename) {
  return database.run("UPDATE players SET display_name = ? WHERE id = ?", rename.display_name,
                      rename.player) == 1;
}

bool write(Connection& database, const service::SignOut& sign_out) {
  constexpr std::string_view kEndTokens = R"(
      INSERT INTO restrictions (player, token_generation)
      SELECT player, 1 FROM devices WHERE player = ? AND id = ?
      ON CONFLICT (player) DO UPDATE SET token_generation = token_generation + 1)";
  const auto [player, kept] = sign_out;
  database.run("DELETE FROM link_codes WHERE player = ?", player);
  database.run("DELETE FROM devices WHERE player = ? AND id != ? AND NOT identity", player, kept);
  return noted(database, Changed::kPlayer, player, database.run(kEndTokens, player, kept) == 1);
}

bool write(Connection& database, const service::SetBanned& set) {
  constexpr std::string_view kBan = R"(
      INSERT INTO restrictions (player, banned) SELECT id, ?2 FROM players WHERE id = ?1
      ON CONFLICT (player) DO UPDATE SET banned = ?2)";
  return noted(database, Changed::kPlayer, set.player,
               database.run(kBan, set.player, set.banned) == 1);
}

bool write(Connection& database, const service::ErasePlayer& erase) {
  constexpr std::string_view kEraseMoves = R"(
      WITH RECURSIVE chain (number) AS (
        SELECT last_move FROM progress WHERE player = ?
        UNION ALL SELECT previous FROM chain JOIN moves USING (number))
      DELETE FROM moves WHERE number IN chain)";
  const service::Id player = erase.player;
  database.run("INSERT INTO deleted_runs SELECT board, run FROM scores WHERE player = ?", player);
  database.run(kEraseMoves, player);
  database.run(
      "UPDATE audit SET player = NULL, run = NULL, detail = '', reason = '' WHERE player = ?",
      player);
  for (const std::string table :
       {"scores", "runs", "recent_levels", "progress", "link_codes", "devices", "restrictions"}) {
    database.run("DELETE FROM " + table + " WHERE player = ?", player);
  }
  database.run("INSERT INTO restrictions (player, deleted) VALUES (?, 1)", player);
  return noted(database, Changed::kPlayer, player,
               database.run("DELETE FROM players WHERE id = ?", player) == 1);
}

bool write(Connection& database, const service::AddAudit& add) {
  const service::AuditRecord& record = add.record;
  return database.run(
             "INSERT INTO audit (time, action, player, run, detail, reason) VALUES (?, ?, ?, ?, ?, "
             "?)",
             record.time, record.action, null_if_none(record.player), null_if_none(record.run),
             record.detail, record.reason) == 1;
}

}  // namespace stonecutter::store::writes
