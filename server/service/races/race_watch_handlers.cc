#include "service/races/race_watch_handlers.h"

#include "service/api/fields.h"

namespace stonecutter::service {

// It keeps proxies from closing the stream, and is how a watcher that has vanished is found out.
constexpr std::chrono::seconds kHeartbeat{15};

Task<v1::GetRaceResponse> RaceWatchHandlers::get_race(const Caller& caller,
                                                      const v1::GetRaceRequest& request) {
  const int after = request.after_event();
  const Race race = co_await race_meant(caller.player, request.race_id(), request.code(), after);
  const Time now = context_.clock.now();
  v1::GetRaceResponse response;
  *response.mutable_server_time() = timestamp_of(now);
  *response.mutable_race() = co_await races_->shown(race, now);
  // None that is later than the race as it is shown.
  const int count = std::min(kLargestPageSize, race.stored().last_event() - after);
  if (count == 0) co_return response;
  for (const RaceEventRecord& record : co_await store_->race_events(race.id(), after, count))
    *response.add_events() = co_await races_->shown(record);
  co_return response;
}

Task<> RaceWatchHandlers::watch_race(const Caller& caller, const v1::WatchRaceRequest& request,
                                     const Send& send) {
  // An opening reads the store, so a crowd that opens at once is spread out as its events are.
  constexpr int kEventsAnOpeningCosts = 5;
  co_await wait_for_turn(caller, kEventsAnOpeningCosts);
  int last = request.after_event();
  Id id = kNoId;
  {
    const Race race = co_await race_meant(caller.player, request.race_id(), request.code(), last);
    id = race.id();
    if (race.has_ended() && last == race.stored().last_event())
      co_return co_await ignoring_result(report(caller, id, nullptr, send));
  }
  // The watch begins before the store is read, so that nothing falls between the two.
  AsyncEvent& wake_up = caller.interruption->wake_up();
  RaceBroadcast::Watch watch(*broadcast_, id, caller.player, wake_up);
  for (bool behind = true, quiet = true; !broadcast_->is_stopping();) {
    caller.interruption->check();
    auto events = behind ? std::nullopt : watch.events_after(last);
    if (!events) events = co_await store_->race_events(id, last, int{kRaceEventsKept});
    behind = events->size() == kRaceEventsKept;
    if (events->empty() && quiet) co_await report(caller, id, nullptr, send);
    for (const RaceEventRecord& record : *events) {
      if (co_await report(caller, id, &record, send)) co_return;
      last = record.number;
    }
    events.reset();
    quiet = !behind && !co_await wake_up.wait(kHeartbeat);
  }
  throw shutting_down();
}

Task<Race> RaceWatchHandlers::race_meant(Id player, const std::string& id, const std::string& code,
                                         int after_event) {
  if (!id.empty() && !code.empty())
    require_valid(rules::Fault{"code", "cannot go with a raceId; send one of them"});
  const Time now = context_.clock.now();
  std::optional<Race> race;
  if (!code.empty()) {
    race = co_await updater_->settle_by_code(code, now);
  } else if (id.empty()) {
    race = (co_await updater_->settle_seat(player, now)).race;
    if (!race) throw not_in_race();
  } else {
    race = co_await updater_->settle(parse_id(id), now);
    if (!race) throw Refusal(Reason::kNotFound, rules::Fault{"raceId", "no race has this id"});
  }
  require_valid(rules::check_range("afterEvent", after_event, 0, race->stored().last_event()));
  co_return std::move(*race);
}

Task<> RaceWatchHandlers::wait_for_turn(const Caller& caller, int events) {
  if (const auto wait = pace_.queue(caller.address(), events); wait.count() > 0)
    co_await AsyncEvent().wait(std::chrono::ceil<std::chrono::milliseconds>(wait));
}

Task<bool> RaceWatchHandlers::report(const Caller& caller, Id race, const RaceEventRecord* record,
                                     const Send& send) {
  co_await wait_for_turn(caller, 1);
  v1::WatchRaceResponse response;
  if (record != nullptr) *response.mutable_event() = co_await races_->shown(*record);
  *response.mutable_server_time() = timestamp_of(context_.clock.now());
  response.set_race_id(format_id(race));
  co_await send(response);
  co_return response.event().has_result();
}

}  // namespace stonecutter::service
