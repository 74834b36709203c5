#include "store/sql/writes.h"

namespace stonecutter::store::writes {

void write(StatementBatch& batch, const service::SavePlaylist& save) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO playlists (number, game, name, revision, start, periods_opened, closed, message, levels,
                             pinned_starts)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO NOTHING)";
  constexpr std::string_view kUpdate = R"(
      UPDATE playlists
      SET revision = ?4, start = ?5, periods_opened = ?6, closed = ?7, message = ?8, levels = ?9,
          pinned_starts = ?10
      WHERE number = ?1 AND game = ?2 AND name = ?3 AND revision = ?4 - 1)";
  const auto& [number, game, name, revision, start, periods_opened, pinned_starts, closed, message,
               levels] = save.playlist;
  batch.touch(StatementBatch::kUnowned);
  batch.require(revision == 1 ? kInsert : kUpdate, number, game, name, revision, start,
                periods_opened, closed, Blob{message}, Blob{pack_numbers(levels)},
                Blob{pack_starts(pinned_starts)});
  batch.note(Changed::kPlaylist, static_cast<std::int64_t>(number));
}

void write(StatementBatch& batch, const service::TakeLevelForPlaylist& take) {
  constexpr std::string_view kUpdate = R"(
      UPDATE levels SET purpose = CASE purpose WHEN 3 THEN 6 ELSE purpose END,
                        playlist = ?2, period = ?3, place = ?4
      WHERE number = ?1 AND (purpose = 5 OR (purpose = 3 AND retired = 0)) AND playlist = 0)";
  batch.touch(StatementBatch::kUnowned);
  batch.require(kUpdate, take.level, take.playlist, take.period, take.place);
  batch.note(Changed::kLevel, take.level);
}

void write(StatementBatch& batch, const service::ReleaseLevel& release) {
  constexpr std::string_view kUpdate = R"(
      UPDATE levels SET purpose = ?3, playlist = 0, period = 0, place = 0
      WHERE number = ?1 AND playlist = ?2)";
  batch.touch(StatementBatch::kUnowned);
  batch.require(kUpdate, release.level, release.playlist, release.use);
  batch.note(Changed::kLevel, release.level);
}

}  // namespace stonecutter::store::writes
