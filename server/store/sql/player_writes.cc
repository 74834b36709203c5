#include "service/limits.h"
#include "store/sql/writes.h"

namespace stonecutter::store::writes {

void write(StatementBatch& batch, const service::AddKey& add) {
  const auto& [id, purpose, secret] = add.key;
  batch.touch(StatementBatch::kUnowned);
  batch.require("INSERT INTO keys (id, purpose, secret) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
                id, purpose, Blob{secret});
  batch.note(Changed::kKey, id);
}

void write(StatementBatch& batch, const service::AddPlayer& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO players (id, display_name, created) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING)";
  const auto& [id, display_name, created] = add.player;
  batch.touch(id);
  batch.require(kInsert, id, display_name, created);
}

void write(StatementBatch& batch, const service::AddDevice& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO devices (id, player, secret_hash, created, identity)
      SELECT ?1, id, ?3, ?4, ?5 FROM players
      WHERE id = ?2 AND (SELECT count(*) FROM devices WHERE player = ?2) < ?6
      ON CONFLICT DO NOTHING)";
  const service::DeviceRecord& device = add.device;
  batch.touch(device.player);
  batch.require(kInsert, device.id, device.player, Blob{device.secret_hash}, device.created,
                device.identity, service::kMostDevices);
}

void write(StatementBatch& batch, const service::SetLinkCode& set) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO link_codes (player, code_hash, expires)
      SELECT id, ?2, ?3 FROM players WHERE id = ?1 ON CONFLICT DO NOTHING)";
  batch.touch(set.player);
  batch.run("DELETE FROM link_codes WHERE player = ?1", set.player);
  batch.require(kInsert, set.player, Blob{set.code_hash}, set.expires);
}

void write(StatementBatch& batch, const service::UseLinkCode& use) {
  batch.require("UPDATE link_codes SET used_by = ?1 WHERE code_hash = ?2 AND used_by IS NULL",
                use.device, Blob{use.code_hash});
}

void write(StatementBatch& batch, const service::RenamePlayer& rename) {
  batch.touch(rename.player);
  batch.require("UPDATE players SET display_name = ?2 WHERE id = ?1", rename.player,
                rename.display_name);
  batch.note(Changed::kPlayer, rename.player);
}

void write(StatementBatch& batch, const service::SignOut& sign_out) {
  constexpr std::string_view kEndTokens = R"(
      INSERT INTO restrictions (player, token_generation, ending_order)
      SELECT player, ?3, (SELECT value FROM next_order) FROM devices WHERE player = ?1 AND id = ?2
      ON CONFLICT (player) DO UPDATE SET ending_order = excluded.ending_order, token_generation =
        CASE WHEN restrictions.token_generation < ?3 THEN ?3 ELSE restrictions.token_generation + 1 END)";
  const auto [player, kept, time] = sign_out;
  batch.touch(player);
  batch.touch(StatementBatch::kUnowned);  // So that endings are committed in their order.
  batch.run("DELETE FROM link_codes WHERE player = ?1", player);
  batch.run("DELETE FROM devices WHERE player = ?1 AND id != ?2 AND identity = 0", player, kept);
  batch.require(kEndTokens, player, kept, time);
  batch.note(Changed::kPlayer, player);
}

void write(StatementBatch& batch, const service::SetBanned& set) {
  constexpr std::string_view kBan = R"(
      INSERT INTO restrictions (player, banned) SELECT id, ?2 FROM players WHERE id = ?1
      ON CONFLICT (player) DO UPDATE SET banned = ?2)";
  batch.touch(set.player);
  batch.require(kBan, set.player, set.banned);
  batch.note(Changed::kPlayer, set.player);
}

void write(StatementBatch& batch, const service::AddAudit& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO audit (time, action, player, run, detail, reason)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6))";
  const service::AuditRecord& record = add.record;
  batch.touch(record.player);
  batch.run(kInsert, record.time, record.action, null_if_none(record.player),
            null_if_none(record.run), record.detail, record.reason);
}

}  // namespace stonecutter::store::writes
