#include "service/races/race_updater.h"

#include <algorithm>

#include "service/api/fields.h"
#include "service/races/ratings.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {

Task<std::optional<Race>> RaceUpdater::settle(Id id, Time now) {
  co_return co_await settled(co_await races_->find(id), now);
}

Task<Race> RaceUpdater::settle_by_code(std::string_view typed, Time now) {
  if (typed.empty()) require_valid(rules::Fault{"code", "must be a race's code"});
  auto race = co_await settled(co_await races_->find_by_code(typed), now);
  if (race && !race->stored().code().empty()) co_return std::move(*race);
  throw Refusal(Reason::kNotFound,
                rules::Fault{"code", "no race has this code; check it with its host"});
}

Task<RaceUpdater::RaceOrSearch> RaceUpdater::settle_seat(Id player, Time now) {
  auto seat = co_await store_->seat(player);
  if (seat && seat->race == kNoId && seat->since + kLongestSearch <= now) {
    // Or a match that is on its way to the store could still take a player who was told it was
    // over.
    co_await context_.feed.commit({FreeSeat{player, kNoId, seat->since}});
    seat = co_await store_->seat(player);
  }
  RaceOrSearch found;
  if (seat && seat->race != kNoId) found.race = co_await settle(seat->race, now);
  if (found.race && !found.race->includes(player)) found.race.reset();
  if (seat && seat->race == kNoId) found.search = seat;
  co_return found;
}

Task<> RaceUpdater::settle_due_races() {
  const Time now = context_.clock.now();
  for (const Id id : co_await store_->due_races(now, kMostRacesEndedAtOnce))
    co_await settle(id, now);
}

Task<> RaceUpdater::expel(Id player) { co_await settle_seat(player, context_.clock.now()); }

Task<bool> RaceUpdater::commit(Race& race, Time now) {
  for (const Id player : race.players()) {
    if (is_barred(player) && race.includes(player))
      race.leave(player, std::min(now, race.end_time()));
  }
  const bool starts = race.should_start();
  // They are let go of once the commit has shown the reserve that they are gone.
  std::vector<RaceReserve::Hold> held;
  if (starts) held = co_await starter_->start(race, now);
  const bool ends = race.should_end(now);
  if (ends) co_await end(race, now);
  if (race.has_ended() && race.is_due(now)) race.let_code_lapse();

  if (!co_await context_.feed.commit(race.take_writes())) co_return false;
  broadcast_->publish(race.new_events());
  const bool ran = !race.levels().empty();
  const std::string& game = race.stored().game_name();
  if (starts && ran) telemetry::count_race(game, "started");
  if (ends) telemetry::count_race(game, ran ? "finished" : "canceled");
  co_return true;
}

bool RaceUpdater::is_barred(Id player) const {
  const Restriction restriction = context_.restrictions.of(player);
  return restriction.banned || restriction.deleted;
}

Task<std::optional<Race>> RaceUpdater::settled(std::optional<Race> race, Time now) {
  const auto must_go = [&](Id player) { return is_barred(player) && race->includes(player); };
  for (int round = 0; round < kMostRounds; ++round) {
    if (!race || (!race->is_due(now) && std::ranges::none_of(race->players(), must_go)))
      co_return race;
    co_await commit(*race, now);
    race = value_of(co_await races_->find(race->id()), kRacesAreKept);
  }
  throw contended();
}

Task<> RaceUpdater::end(Race& race, Time now) {
  v1::Race& result = race.end(now);
  for (const LevelNumber level : race.levels())
    result.add_level_ids((co_await catalogue_->level(level))->dealt.id);
  if (result.rated() && result.state() == v1::RACE_STATE_FINISHED)
    co_await rate(*store_, race.game(), result, race.writes());
  race.announce_result();
}

}  // namespace stonecutter::service
