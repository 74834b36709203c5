#include "service/races/race_updater.h"

#include <algorithm>

#include "service/api/fields.h"
#include "service/races/ratings.h"
#include "service/support/short_codes.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {

constexpr int kDueAtOnce = 256;

Task<std::optional<Race>> RaceUpdater::find(Id id, Time now) {
  auto record = co_await context_.store.race(id);
  if (!record) co_return std::nullopt;
  co_return co_await brought_up_to_date(std::move(*record), now);
}

Task<Race> RaceUpdater::with_code(std::string_view typed, Time now) {
  if (typed.empty()) require_valid(rules::Fault{"code", "must be a race's code"});
  if (auto record = co_await context_.store.race_by_code(tidy_short_code(typed))) {
    Race race = co_await brought_up_to_date(std::move(*record), now);
    if (!race.stored().code().empty()) co_return race;
  }
  throw Refusal(Reason::kNotFound,
                rules::Fault{"code", "no race has this code; check it with its host"});
}

Task<RaceUpdater::RaceOrSearch> RaceUpdater::race_or_search(Id player, Time now) {
  auto seat = co_await context_.store.seat(player);
  if (seat && seat->race == kNoId && seat->since + kLongestSearch <= now) {
    // Or a match that is on its way to the store could still take a player who was told it was
    // over.
    co_await context_.store.commit({FreeSeat{player, kNoId, seat->since}});
    seat = co_await context_.store.seat(player);
  }
  RaceOrSearch found;
  if (seat && seat->race != kNoId) found.race = co_await find(seat->race, now);
  if (found.race && !found.race->includes(player)) found.race.reset();
  if (seat && seat->race == kNoId) found.search = seat;
  co_return found;
}

Task<bool> RaceUpdater::commit(Race& race, Time now) {
  for (const Id player : race.players()) {
    if (is_barred(player) && race.includes(player))
      race.leave(player, std::min(now, race.end_time()));
  }
  const bool starts = race.should_start();
  std::vector<RaceReserve::Hold> held;
  if (starts) held = co_await starter_.start(race, now);
  const bool ends = race.should_end(now);
  if (ends) co_await end(race, now);
  if (race.has_ended() && race.is_due(now)) race.let_code_lapse();

  // The reserve has to know which of its levels are gone before they are let go of.
  auto commit = held.empty() ? context_.feed.commit_lazily(race.take_writes())
                             : context_.feed.commit(race.take_writes());
  if (!co_await std::move(commit)) co_return false;
  broadcast_->publish(race.new_events());
  const bool ran = !race.levels().empty();
  if (starts && ran) telemetry::count_race(rules::name_of(race.game()), "started");
  if (ends) telemetry::count_race(rules::name_of(race.game()), ran ? "finished" : "canceled");
  co_return true;
}

Task<Race> RaceUpdater::brought_up_to_date(RaceRecord record, Time now) {
  const Id id = record.id;
  Race race(std::move(record));
  const auto must_go = [&](Id player) { return is_barred(player) && race.includes(player); };
  for (int round = 0; round < kMostRounds; ++round) {
    if (!race.is_due(now) && std::ranges::none_of(race.players(), must_go)) co_return race;
    co_await commit(race, now);
    // No race is ever deleted.
    race = Race((co_await context_.store.race(id)).value());
  }
  throw contended();
}

Task<> RaceUpdater::end(Race& race, Time now) {
  v1::Race& result = race.end(now);
  for (const LevelNumber level : race.levels())
    result.add_level_ids((co_await catalogue_->level(level))->dealt.id);
  if (result.rated() && result.state() == v1::RACE_STATE_FINISHED)
    co_await rate(context_.store, result, race.writes());
  race.announce_result();
}

// Reading a race is what sends the barred away.
Task<> RaceUpdater::expel(Id player) { co_await race_or_search(player, context_.clock.now()); }

Task<> RaceUpdater::end_due_races() {
  const Time now = context_.clock.now();
  for (const Id id : co_await context_.store.due_races(now, kDueAtOnce)) co_await find(id, now);
}

Task<v1::Race> RaceUpdater::shown(const Race& race, Time now) {
  v1::Race message = race.as_of(now);
  co_await add_names(message);
  co_return message;
}

Task<v1::RaceEvent> RaceUpdater::shown(const RaceEventRecord& record) {
  auto event = stored_message<v1::RaceEvent>(record.message);
  if (event.has_result()) co_await add_names(*event.mutable_result());
  if (event.has_joined())
    event.set_display_name((co_await context_.names.of({parse_id(event.player_id())})).front());
  co_return event;
}

bool RaceUpdater::is_barred(Id player) const {
  const Restriction restriction = context_.restrictions.of(player);
  return restriction.banned || restriction.deleted;
}

// Names are never stored with a race, so that renaming or deleting a player reaches them all.
Task<> RaceUpdater::add_names(v1::Race& race) {
  std::vector<Id> ids;
  for (const v1::Racer& racer : race.racers()) ids.push_back(parse_id(racer.player_id()));
  const std::vector<std::string> names = co_await context_.names.of(std::move(ids));
  for (auto name = names.begin(); v1::Racer & racer : *race.mutable_racers())
    racer.set_display_name(*name++);
}

}  // namespace stonecutter::service
