#include "store/sql/writes.h"

namespace stonecutter::store::writes {

void write(StatementBatch& batch, const service::SaveRace& save) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO races (id, code, last_event, due, levels, message)
      SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE ?7 = 0 ON CONFLICT DO NOTHING)";
  constexpr std::string_view kUpdate = R"(
      UPDATE races SET code = ?2, last_event = ?3, due = ?4, levels = ?5, message = ?6
      WHERE id = ?1 AND last_event = ?7)";
  constexpr std::string_view kInsertEvent = R"(
      INSERT INTO race_events (race, number, message) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING)";
  const auto& [id, code, last_event, due, levels, message] = save.race;
  const auto before = last_event - std::ssize(save.events);
  batch.touch(id);
  batch.require(before == 0 ? kInsert : kUpdate, id, code, last_event, due,
                Blob{pack_numbers(levels)}, Blob{message}, before);
  for (const service::RaceEventRecord& event : save.events) {
    batch.run(kInsertEvent, id, event.number, Blob{event.message});
    batch.note_found(Changed::kRaceEvent, "entry FROM race_events WHERE race = ?2 AND number = ?3",
                     id, event.number);
  }
}

void write(StatementBatch& batch, const service::TakeSeat& take) {
  constexpr std::string_view kInsert = R"(
      INSERT INTO seats (player, race, game, size, rating, since, seen)
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1 ON CONFLICT DO NOTHING)";
  const auto& [player, race, game, size, rating, since, seen] = take.seat;
  batch.touch(player);
  batch.require(kInsert, player, race, game, size, rating, since, seen);
}

void write(StatementBatch& batch, const service::RenewSearch& renew) {
  batch.touch(renew.player);
  batch.run("UPDATE seats SET seen = ?2 WHERE player = ?1 AND race = 0", renew.player, renew.seen);
}

void write(StatementBatch& batch, const service::MatchSeat& match) {
  constexpr std::string_view kUpdate = R"(
      UPDATE seats SET race = ?2
      WHERE player = ?1 AND race = 0 AND game = ?3 AND size = ?4 AND since = ?5)";
  const service::Seat& search = match.search;
  batch.touch(search.player);
  batch.require(kUpdate, search.player, match.race, search.game, search.size, search.since);
}

void write(StatementBatch& batch, const service::FreeSeat& free) {
  batch.touch(free.player);
  batch.run("DELETE FROM seats WHERE player = ?1 AND race = ?2 AND since <= ?3", free.player,
            free.race, free.begun_by);
}

void write(StatementBatch& batch, const service::PlaceRun& place) {
  batch.touch(place.player);
  batch.run("UPDATE runs SET place = ?2, ended = coalesce(ended, ?3) WHERE id = ?1", place.run,
            place.place, place.ended);
}

void write(StatementBatch& batch, const service::SaveRating& save) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO ratings (player, game, races, rated, rating, deviation, volatility)
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players
      WHERE id = ?1 AND ?3 - 1 = coalesce((SELECT races FROM ratings WHERE player = ?1 AND game = ?2), 0)
      ON CONFLICT (player, game)
      DO UPDATE SET races = ?3, rated = ?4, rating = ?5, deviation = ?6, volatility = ?7)";
  const auto& [player, game, races, rated, skill] = save.rating;
  batch.touch(player);
  batch.require(kUpsert, player, game, races, rated, skill.rating, skill.deviation,
                skill.volatility);
}

}  // namespace stonecutter::store::writes
