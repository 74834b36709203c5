#include "service/limits.h"
#include "store/sql/writes.h"

// Keys, admin tokens and the audit log.
namespace stonecutter::store::writes {

void write(StatementBatch& batch, const service::AddKey& add) {
  const auto& [id, purpose, secret] = add.key;
  batch.touch(StatementBatch::kUnowned);
  batch.require("INSERT INTO keys (id, purpose, secret) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
                id, purpose, Blob{secret});
  batch.note(Changed::kKey, id);
}

void write(StatementBatch& batch, const service::AddAdminToken& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO admin_tokens (name, role, token_hash, created)
      SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) FROM admin_tokens) < ?5 ON CONFLICT DO NOTHING)";
  const auto& [name, role, token_hash, created] = add.token;
  batch.touch(StatementBatch::kUnowned);
  batch.require(kInsert, name, role, Blob{token_hash}, created, service::kMostAdminTokens);
  batch.note(Changed::kAdminTokens, 0);
}

void write(StatementBatch& batch, const service::RemoveAdminToken& remove) {
  batch.touch(StatementBatch::kUnowned);
  batch.require("DELETE FROM admin_tokens WHERE name = ?1", remove.name);
  batch.note(Changed::kAdminTokens, 0);
}

void write(StatementBatch& batch, const service::AddAudit& add) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO audit (time, action, player, run, detail, reason, actor)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7))";
  const service::AuditRecord& record = add.record;
  batch.touch(record.player);
  batch.run(kInsert, record.time, record.action, null_if_none(record.player),
            null_if_none(record.run), record.detail, record.reason, record.actor);
}

}  // namespace stonecutter::store::writes
