#include "service/limits.h"
#include "service/support/unicode_text.h"
#include "store/sql/writes.h"

namespace stonecutter::store::writes {
namespace {

// Required: it holds if the device is the player's.
void end_tokens(StatementBatch& batch, service::Id player, service::Id device, service::Time time) {
  constexpr std::string_view kEndTokens = R"(
      INSERT INTO restrictions (player, token_generation, ending_order)
      SELECT player, ?3, (SELECT value FROM next_order) FROM devices WHERE player = ?1 AND id = ?2
      ON CONFLICT (player) DO UPDATE SET ending_order = excluded.ending_order, token_generation =
        CASE WHEN restrictions.token_generation < ?3 THEN ?3 ELSE restrictions.token_generation + 1 END)";
  batch.touch(player);
  batch.touch(StatementBatch::kUnowned);  // So that endings are committed in their order.
  batch.require(kEndTokens, player, device, time);
  batch.note(Changed::kPlayer, player);
  batch.run("DELETE FROM link_codes WHERE player = ?1", player);
}

}  // namespace

void write(StatementBatch& batch, const service::AddPlayer& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO players (id, display_name, created, name_key) VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT DO NOTHING)";
  const service::PlayerRecord& player = add.player;
  batch.touch(player.id);
  batch.require(kInsert, player.id, player.display_name, player.created,
                Blob{service::folded(player.display_name)});
}

void write(StatementBatch& batch, const service::AddDevice& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO devices (id, player, secret_hash, created, identity)
      SELECT ?1, id, ?3, ?4, ?5 FROM players
      WHERE id = ?2 AND (SELECT count(*) FROM devices WHERE player = ?2 AND identity = ?5) < ?6
      ON CONFLICT DO NOTHING)";
  const service::DeviceRecord& device = add.device;
  batch.touch(device.player);
  batch.require(kInsert, device.id, device.player, Blob{device.secret_hash}, device.created,
                device.identity, device.identity ? 1 : service::kMostDevices);
}

void write(StatementBatch& batch, const service::SetSubject& set) {
  batch.touch(set.player);
  batch.run(R"(
      UPDATE players SET subject = ?3
      WHERE id = ?1 AND EXISTS (SELECT 1 FROM devices WHERE id = ?2 AND player = ?1))",
            set.player, set.device, Blob{set.subject});
}

void write(StatementBatch& batch, const service::IndexName& index) {
  batch.touch(index.player.id);
  batch.run("UPDATE players SET name_key = ?2 WHERE id = ?1 AND name_key IS NULL", index.player.id,
            Blob{service::folded(index.player.display_name)});
}

void write(StatementBatch& batch, const service::SetLinkCode& set) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO link_codes (player, code_hash, expires, created)
      SELECT id, ?2, ?3, ?4 FROM players WHERE id = ?1 ON CONFLICT DO NOTHING)";
  batch.touch(set.player);
  batch.run("DELETE FROM link_codes WHERE player = ?1", set.player);
  batch.require(kInsert, set.player, Blob{set.code_hash}, set.expires, set.created);
}

void write(StatementBatch& batch, const service::UseLinkCode& use) {
  batch.require("UPDATE link_codes SET used_by = ?1 WHERE code_hash = ?2 AND used_by IS NULL",
                use.device, Blob{use.code_hash});
}

void write(StatementBatch& batch, const service::RenamePlayer& rename) {
  batch.touch(rename.player);
  batch.require("UPDATE players SET display_name = ?2, name_key = ?3 WHERE id = ?1", rename.player,
                rename.display_name, Blob{service::folded(rename.display_name)});
  batch.note(Changed::kPlayer, rename.player);
}

void write(StatementBatch& batch, const service::SignOut& sign_out) {
  const auto [player, kept, time] = sign_out;
  end_tokens(batch, player, kept, time);
  batch.run("DELETE FROM devices WHERE player = ?1 AND id != ?2 AND identity = 0", player, kept);
}

void write(StatementBatch& batch, const service::RemoveDevice& remove) {
  const auto [player, device, time] = remove;
  end_tokens(batch, player, device, time);
  batch.run("DELETE FROM devices WHERE player = ?1 AND id = ?2", player, device);
  batch.run(R"(
      UPDATE players SET subject = NULL
      WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM devices WHERE player = ?1 AND identity = 1))",
            player);
}

void write(StatementBatch& batch, const service::SetBanned& set) {
  constexpr std::string_view kBan = R"(
      INSERT INTO restrictions (player, banned) SELECT id, ?2 FROM players WHERE id = ?1
      ON CONFLICT (player) DO UPDATE SET banned = ?2)";
  batch.touch(set.player);
  batch.require(kBan, set.player, set.banned);
  batch.note(Changed::kPlayer, set.player);
  update_distrust(batch, set.player);
}

}  // namespace stonecutter::store::writes
