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
  if (seat && seat->race == kNoId &&
      (seat->since + kLongestSearch <= now || context_.clock.is_yet_to_come(seat->since))) {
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

Task<bool> RaceUpdater::settle_due_races() {
  const Time now = context_.clock.now();
  // A clock that is wrong for a moment must not end them all.
  if (context_.clock.has_just_stepped()) co_return false;
  const auto due = co_await store_->due_races(now, failing_races_, kMostRacesEndedAtOnce);
  const bool is_last_page = std::ssize(due) < kMostRacesEndedAtOnce;
  bool erased = false;
  std::exception_ptr failure;
  for (const Id id : due) {
    try {
      erased = co_await settle_or_erase(id, now) || erased;
    } catch (const std::exception&) {
      failure = std::current_exception();
      ++failing_races_;
    }
  }
  if (is_last_page) failing_races_ = 0;
  if (failure) std::rethrow_exception(failure);
  co_return erased || !is_last_page;
}

Task<bool> RaceUpdater::settle_or_erase(Id id, Time now) {
  auto race = co_await races_->find(id);
  if (race && race->should_be_erased(now)) co_return co_await context_.feed.commit({EraseRace{id}});
  co_await settled(std::move(race), now);
  co_return false;
}

Task<> RaceUpdater::expel(Id player) { co_await settle_seat(player, context_.clock.now()); }

Task<bool> RaceUpdater::commit(Race& race, Time now, Source source) {
  if (is_stranded(race)) race.cut_short();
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

  if (!co_await context_.feed.commit(race.take_writes(), source)) co_return false;
  broadcast_->publish(race.new_events());

  const std::string& game = race.stored().game_name();
  if (starts && race.stored().has_start_time()) telemetry::count_race(game, "started");
  if (ends) telemetry::count_race(game, race.is_canceled() ? "canceled" : "finished");
  co_return true;
}

bool RaceUpdater::is_barred(Id player) const {
  const Restriction restriction = context_.restrictions.of(player);
  return restriction.banned || restriction.deleted;
}

Task<std::optional<Race>> RaceUpdater::settled(std::optional<Race> race, Time now) {
  const auto must_go = [&](Id player) { return is_barred(player) && race->includes(player); };
  for (int round = 0; round < kMostRounds; ++round) {
    if (!race || race->should_be_erased(now)) co_return std::nullopt;
    if (!race->is_due(now) && !is_stranded(*race) && std::ranges::none_of(race->players(), must_go))
      co_return race;
    co_await commit(*race, now);
    race = co_await races_->find(race->id());
  }
  throw contended();
}

bool RaceUpdater::is_stranded(const Race& race) const {
  return !race.has_ended() && context_.clock.is_yet_to_come(race.last_step());
}

Task<> RaceUpdater::end(Race& race, Time now) {
  const bool contested = race.was_contested(now);
  v1::Race& result = race.end(now);
  for (const LevelNumber level : race.levels())
    result.add_level_ids((co_await catalogue_->level(level))->dealt.id);
  if (result.rated() && contested && !race.is_canceled())
    co_await rate(*store_, race.game(), result, race.writes());
  race.announce_result();
}

}  // namespace stonecutter::service
