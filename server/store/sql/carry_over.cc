#include <fmt/format.h>

#include "service/limits.h"
#include "store/sql/reads.h"
#include "store/sql/writes.h"

namespace stonecutter::store {

// These decide in SQL, so that no ban or move can slip in between a read and the write.
namespace writes {

void write(StatementBatch& batch, const service::KeepForIdentity& keep) {
  constexpr std::string_view kCheck = R"(
      UPDATE players SET created = created
      WHERE id = ?1 AND ?2 = coalesce((SELECT max(id) FROM devices WHERE player = ?1 AND identity = 1), 0))";
  constexpr std::string_view kKeepBan = R"(
      INSERT INTO kept_bans (identity, expires)
      SELECT ?2, ?3 FROM restrictions WHERE player = ?1 AND banned = 1
      ON CONFLICT (identity) DO UPDATE SET expires = ?3)";
  // By the time of the commit, the next period may have begun.
  constexpr std::string_view kKeepRuns = R"(
      INSERT INTO kept_runs (identity, game, mode, day, expires, runs)
      SELECT ?2, game, mode, day, day - ?4 + ?5, earlier_runs + CASE WHEN run IS NULL THEN 0 ELSE 1 END
      FROM progress
      WHERE player = ?1 AND mode = ?3 AND day >= ?4 AND (run IS NOT NULL OR earlier_runs > 0)
      ON CONFLICT (identity, game, mode, day)
      DO UPDATE SET runs = excluded.runs WHERE excluded.runs > kept_runs.runs)";
  batch.touch(keep.player);
  batch.require(kCheck, keep.player, keep.device);
  if (keep.device == service::kNoId) return;
  batch.run(kKeepBan, keep.player, Blob{keep.identity}, keep.ban_expires);
  for (const auto& [mode, start, end] : keep.periods)
    batch.run(kKeepRuns, keep.player, Blob{keep.identity}, mode, start, end);
}

void write(StatementBatch& batch, const service::CarryOver& carry) {
  constexpr std::string_view kBan = R"(
      INSERT INTO restrictions (player, banned)
      SELECT ?1, 1 FROM kept_bans WHERE identity = ?2 AND expires > ?3
      ON CONFLICT (player) DO UPDATE SET banned = 1)";
  constexpr std::string_view kLog = R"(
      INSERT INTO audit (time, action, player, detail, reason, actor)
      SELECT ?3, 'BanPlayer', ?1, 'the last player of this identity was banned', '', ''
      FROM kept_bans WHERE identity = ?2 AND expires > ?3)";
  const Blob identity{carry.identity};
  batch.touch(carry.player);
  batch.run(kBan, carry.player, identity, carry.time);
  batch.note(Changed::kPlayer, carry.player);
  update_distrust(batch, carry.player);
  batch.run(kLog, carry.player, identity, carry.time);
  batch.run("DELETE FROM kept_bans WHERE identity = ?1", identity);
  batch.run("UPDATE kept_runs SET player = ?1 WHERE identity = ?2", carry.player, identity);
}

void write(StatementBatch& batch, const service::KeepRunsUntil& keep) {
  batch.run("UPDATE kept_runs SET expires = ?2 WHERE mode = ?1", keep.playlist, keep.end);
}

void write(StatementBatch& batch, const service::ForgetIdentities& forget) {
  for (const char* table : {"kept_bans", "kept_runs"}) {
    batch.run(fmt::format(R"(
        DELETE FROM {0} WHERE expires <= ?1
          AND identity IN (SELECT identity FROM {0} WHERE expires <= ?1 LIMIT ?2))",
                          table),
              forget.time, service::kRowsWrittenInSlice);
  }
}

}  // namespace writes

namespace reads {

bool has_identities_to_forget(SqlConnection& database, Time time) {
  return 0 != database.value<int>(R"(
      SELECT EXISTS (SELECT 1 FROM kept_bans WHERE expires <= ?1)
          OR EXISTS (SELECT 1 FROM kept_runs WHERE expires <= ?1))",
                                  time);
}

int runs_used_up(SqlConnection& database, ProgressKey key, Day period) {
  return database.value<int>(
      "SELECT max(runs) FROM kept_runs WHERE player = ?1 AND game = ?2 AND mode = ?3 AND day = ?4",
      key.player, key.game, key.mode, period);
}

}  // namespace reads

}  // namespace stonecutter::store
