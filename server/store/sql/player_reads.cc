#include "store/sql/reads.h"

namespace stonecutter::store::reads {
namespace {

// One query, so that a device that has just been unlinked is never seen with the new generation.
std::vector<DeviceRecord> devices_where(SqlConnection& database, const std::string& condition,
                                        const auto& key) {
  const auto read = [](Row& row, DeviceRecord& own) {
    row.into(own.id, own.player, own.secret_hash, own.created, own.identity, own.token_generation);
  };
  return database.rows<DeviceRecord>(R"(
      SELECT id, player, secret_hash, created, identity, token_generation
      FROM devices LEFT JOIN restrictions USING (player) WHERE )" +
                                         condition,
                                     read, key);
}

std::string select_players(const std::string& condition) {
  return "SELECT id, display_name, created, subject FROM players WHERE " + condition;
}

void read_player(Row& row, PlayerRecord& own) {
  row.into(own.id, own.display_name, own.created, own.subject);
}

}  // namespace

std::vector<PlayerRecord> players(SqlConnection& database, const std::vector<Id>& ids) {
  return database.rows_for_each<PlayerRecord>(select_players("id = ?1"), read_player, ids);
}

// Two ranges, since SQLite would seek by the name alone, and pass over all of its namesakes. No
// UTF-8 has the byte 0xFF.
std::vector<PlayerRecord> players_named(SqlConnection& database, const std::string& folded_start,
                                        const NamePosition& from, int limit) {
  const Blob name{from.folded_name};
  auto found = database.rows<PlayerRecord>(
      select_players("name_key = ?1 AND id >= ?2 ORDER BY name_key, id LIMIT ?3"), read_player,
      name, from.player, limit);
  const auto later = database.rows<PlayerRecord>(
      select_players("name_key > ?1 AND name_key < ?2 ORDER BY name_key, id LIMIT ?3"), read_player,
      name, Blob{folded_start + '\xFF'}, limit - std::ssize(found));
  found.insert(found.end(), later.begin(), later.end());
  return found;
}

std::vector<PlayerRecord> players_not_indexed(SqlConnection& database, int limit) {
  return database.rows<PlayerRecord>(
      select_players("name_key IS NULL ORDER BY name_key, id LIMIT ?1"), read_player, limit);
}

std::optional<DeviceRecord> device(SqlConnection& database, const std::string& secret_hash) {
  return first(devices_where(database, "secret_hash = ?1", Blob{secret_hash}));
}

std::vector<DeviceRecord> devices(SqlConnection& database, Id player) {
  return devices_where(database, "player = ?1 ORDER BY created, id", player);
}

std::optional<LinkCodeRecord> link_code(SqlConnection& database, const std::string& code_hash) {
  const auto read = [](Row& row, LinkCodeRecord& own) {
    row.into(own.player, own.expires, own.used_by, own.created);
  };
  return first(database.rows<LinkCodeRecord>(
      "SELECT player, expires, used_by, created FROM link_codes WHERE code_hash = ?1", read,
      Blob{code_hash}));
}

std::vector<AuditRecord> audit(SqlConnection& database, Id player, std::int64_t latest, int limit) {
  const auto read = [](Row& row, AuditRecord& own) {
    row.into(own.time, own.action, own.player, own.run, own.detail, own.reason, own.number,
             own.actor);
    bool erased = false;
    row.into(erased);
    if (erased)
      own = {.time = own.time, .action = own.action, .number = own.number, .actor = own.actor};
  };
  const std::string about = player == kNoId ? "?1 = 0" : "player = ?1";
  return database.rows<AuditRecord>(
      R"(
      SELECT time, action, player, run, detail, reason, number, actor,
             EXISTS (SELECT 1 FROM erasures WHERE erasures.player = audit.player)
      FROM audit WHERE )" +
          about + " AND number <= ?2 ORDER BY number DESC LIMIT ?3",
      read, player, latest, limit);
}

}  // namespace stonecutter::store::reads
