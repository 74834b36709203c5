#include "store/sqlite/reads.h"

namespace stonecutter::store::reads {
namespace {

// One query, so that a device that has just been unlinked is never seen with the new generation.
std::vector<DeviceRecord> devices_where(Connection& database, const std::string& condition,
                                        const auto& key) {
  const auto read = [](Statement& row, DeviceRecord& own) {
    row.into(own.id, own.player, own.secret_hash, own.created, own.identity, own.token_generation);
  };
  return database.rows<DeviceRecord>(R"(
      SELECT id, player, secret_hash, created, identity, token_generation
      FROM devices LEFT JOIN restrictions USING (player) WHERE )" +
                                         condition,
                                     read, key);
}

}  // namespace

std::vector<PlayerRecord> players(Connection& database, const std::vector<Id>& ids) {
  const auto read = [](Statement& row, PlayerRecord& own) {
    row.into(own.id, own.display_name, own.created);
  };
  return one_for_each<PlayerRecord>(
      database, "SELECT id, display_name, created FROM players WHERE id = ?", read, ids);
}

std::optional<DeviceRecord> device(Connection& database, const std::string& secret_hash) {
  return first(devices_where(database, "secret_hash = ?", Blob{secret_hash}));
}

std::vector<DeviceRecord> devices(Connection& database, Id player) {
  return devices_where(database, "player = ? ORDER BY created", player);
}

std::optional<LinkCodeRecord> link_code(Connection& database, const std::string& code_hash) {
  const auto read = [](Statement& row, LinkCodeRecord& own) {
    row.into(own.player, own.expires, own.used_by);
  };
  return first(database.rows<LinkCodeRecord>(
      "SELECT player, expires, used_by FROM link_codes WHERE code_hash = ?", read,
      Blob{code_hash}));
}

std::vector<AuditRecord> audit(Connection& database, Id player, std::int64_t latest, int limit) {
  const auto read = [](Statement& row, AuditRecord& own) {
    row.into(own.time, own.action, own.player, own.run, own.detail, own.reason, own.number);
  };
  const std::string about = player == kNoId ? "?1 = 0" : "player = ?1";
  return database.rows<AuditRecord>(
      "SELECT time, action, player, run, detail, reason, number FROM audit WHERE " + about +
          " AND number <= ?2 ORDER BY number DESC LIMIT ?3",
      read, player, latest, limit);
}

}  // namespace stonecutter::store::reads
