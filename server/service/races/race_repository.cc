#include "service/races/race_repository.h"

#include "service/api/fields.h"
#include "service/support/short_codes.h"
#include "wire/game_names.h"

namespace stonecutter::service {

Task<std::optional<Race>> RaceRepository::find(Id id) {
  co_return race_in(co_await store_->race(id));
}

Task<std::optional<Race>> RaceRepository::find_by_code(std::string_view typed) {
  co_return race_in(co_await store_->race_by_code(tidy_short_code(typed)));
}

std::optional<Race> RaceRepository::race_in(std::optional<RaceRecord> record) const {
  if (!record) return std::nullopt;
  return Race(std::move(*record), context_.games);
}

Race RaceRepository::forgotten(Id id) const {
  v1::Race state;
  state.set_id(format_id(id));
  state.set_state(v1::RACE_STATE_CANCELED);
  return {{.id = id, .message = state.SerializeAsString()}, context_.games};
}

Task<v1::Race> RaceRepository::shown(const Race& race, Time now) {
  v1::Race message = race.as_of(now);
  co_await add_names(message);
  co_return message;
}

Task<v1::RaceEvent> RaceRepository::shown(const RaceEventRecord& record) {
  auto event = stored_message<v1::RaceEvent>(record.message);
  if (event.has_result()) {
    wire::fill_in_game_name(*event.mutable_result());
    co_await add_names(*event.mutable_result());
  }
  if (event.has_joined())
    event.set_display_name((co_await context_.names.of({parse_id(event.player_id())})).front());
  co_return event;
}

// Names are never stored with a race, so that renaming or deleting a player reaches them all.
Task<> RaceRepository::add_names(v1::Race& race) {
  std::vector<Id> ids;
  for (const v1::Racer& racer : race.racers()) ids.push_back(parse_id(racer.player_id()));
  const std::vector<std::string> names = co_await context_.names.of(std::move(ids));
  for (auto name = names.begin(); v1::Racer & racer : *race.mutable_racers())
    racer.set_display_name(*name++);
}

}  // namespace stonecutter::service
