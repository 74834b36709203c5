#include "service/races/lobby_handlers.h"

#include <algorithm>
#include <limits>

#include "evidence/encoding.h"
#include "service/races/admission.h"

namespace stonecutter::service {
namespace {

// Less than a canceled race is kept for, so that no id is ever used again.
constexpr std::chrono::days kLatestRematch{1};
// A rematch that has been left or has started gives way to another.
constexpr int kMostRematches = 16;

// Every replica works out the same, so the store lets only one make it. A stranger cannot.
Id rematch_id(const Keyring& keys, Id last, int number) {
  const std::string hash = keys.keyed_hash("rematch" + evidence::to_bytes({last, number}));
  return std::max<Id>(1, evidence::word_at(hash, 0) & std::numeric_limits<Id>::max());
}

void require_open(const Race& race) {
  if (race.is_waiting()) return;
  if (race.has_ended())
    throw Refusal(Reason::kRaceClosed, rules::Fault{"code", "its race has ended"});
  throw Refusal(
      race.is_full() ? Reason::kRaceFull : Reason::kRaceClosed,
      rules::Fault{"code", std::string("its race ") + (race.is_full() ? "is full" : "has started") +
                               "; you can still watch it"});
}

}  // namespace

Task<v1::CreateRaceResponse> LobbyHandlers::create_race(const Caller& caller,
                                                        const v1::CreateRaceRequest& request) {
  require_known(caller.known || !require_identity_);
  if (!request.rematch_of().empty()) {
    const Race rematch = co_await join_rematch(caller, request.rematch_of());
    co_return co_await showing<v1::CreateRaceResponse>(rematch, context_.clock.now());
  }
  const HostedGame& game = context_.games.require(context_.games.named_in(request));
  const int size = race_size(request.size(), kMostRacers);
  const Time now = context_.clock.now();
  for (int round = 0; round < kMostRounds; ++round) {
    const auto race_or_search = co_await updater_->settle_seat(caller.player, now);
    // The reply to this very call may have been lost before.
    if (const auto& own = race_or_search.race;
        own && own->is_waiting() && own->game() == game.number && own->stored().size() == size &&
        parse_id(own->stored().host_id()) == caller.player)
      co_return co_await showing<v1::CreateRaceResponse>(*own, now);
    require_free(race_or_search);
    Race race(game, size, false, now);
    if (co_await seat(caller, race, now))
      co_return co_await showing<v1::CreateRaceResponse>(race, now);
  }
  throw contended();
}

Task<v1::JoinRaceResponse> LobbyHandlers::join_race(const Caller& caller,
                                                    const v1::JoinRaceRequest& request) {
  require_known(caller.known || !require_identity_);
  const Time now = context_.clock.now();
  for (int round = 0; round < kMostRounds; ++round) {
    // In this order, a twin of this call that commits in between is seen in the race.
    const auto race_or_search = co_await updater_->settle_seat(caller.player, now);
    Race race = co_await updater_->settle_by_code(request.code(), now);
    if (!race.includes(caller.player)) {
      require_open(race);
      std::ignore = context_.games.require(race.game());
      require_free(race_or_search);
      if (!co_await seat(caller, race, now)) continue;
    }
    co_return co_await showing<v1::JoinRaceResponse>(race, now);
  }
  throw contended();
}

Task<v1::StartRaceResponse> LobbyHandlers::start_race(const Caller& caller,
                                                      const v1::StartRaceRequest&) {
  const Time now = context_.clock.now();
  for (int round = 0; round < kMostRounds; ++round) {
    auto race = (co_await updater_->settle_seat(caller.player, now)).race;
    if (!race) throw not_in_race();
    if (parse_id(race->stored().host_id()) != caller.player)
      throw Refusal(Reason::kNotHost, "only the race's host can start it");
    if (race->is_waiting()) {
      race->ask_to_start();
      if (!race->should_start())
        throw Refusal(Reason::kTooFewRacers, "a race needs two racers; share its code");
      if (!co_await updater_->commit(*race, now, caller.source)) continue;
    }
    co_return co_await showing<v1::StartRaceResponse>(*race, now);
  }
  throw contended();
}

Task<v1::LeaveRaceResponse> LobbyHandlers::leave_race(const Caller& caller,
                                                      const v1::LeaveRaceRequest& request) {
  const Time now = context_.clock.now();
  for (int round = 0; round < kMostRounds; ++round) {
    auto [race, search] = co_await updater_->settle_seat(caller.player, now);
    const bool meant =
        request.race_id().empty() || (race && race->stored().id() == request.race_id());
    if (!meant || (!race && !search)) co_return v1::LeaveRaceResponse();
    if (race && request.search_only())
      co_return co_await showing<v1::LeaveRaceResponse>(*race, now);
    // The next round sees that it is done, or that the search was matched first.
    if (search || race->has_finished(caller.player)) {
      co_await context_.feed.commit({FreeSeat{caller.player, race ? race->id() : kNoId}},
                                    caller.source);
    } else {
      race->leave(caller.player, now);
      if (co_await updater_->commit(*race, now, caller.source)) co_return v1::LeaveRaceResponse();
    }
  }
  throw contended();
}

Task<Race> LobbyHandlers::join_rematch(const Caller& caller, const std::string& last_id) {
  const Time now = context_.clock.now();
  const auto last = co_await updater_->settle(parse_id(last_id), now);
  if (!last || std::ranges::count(last->players(), caller.player) == 0)
    throw Refusal(Reason::kNotFound, rules::Fault{"rematchOf", "you were in no race of this id"});
  if (!last->has_ended() || last->is_canceled() || last->end_time() + kLatestRematch <= now) {
    throw Refusal(Reason::kRaceClosed,
                  rules::Fault{"rematchOf", "must be a race that finished within the last day"});
  }
  for (int round = 0; round < kMostRounds; ++round) {
    const auto race_or_search = co_await updater_->settle_seat(caller.player, now);
    Race race = co_await rematch_of(*last, caller.player, now);
    if (race.includes(caller.player)) co_return race;
    require_free(race_or_search);
    if (co_await seat(caller, race, now)) co_return race;
  }
  throw contended();
}

Task<Race> LobbyHandlers::rematch_of(const Race& last, Id player, Time now) {
  const HostedGame& game = context_.games.require(last.game());
  for (int number = 0; number < kMostRematches; ++number) {
    const Id id = rematch_id(context_.keys, last.id(), number);
    auto race = co_await updater_->settle(id, now);
    if (!race) co_return Race(game, last.stored().racers_size(), false, now, id);
    if (race->is_waiting() || race->includes(player)) co_return std::move(*race);
  }
  throw Refusal(Reason::kRaceClosed,
                rules::Fault{"rematchOf", "has had all its rematches; create a new race"});
}

Task<bool> LobbyHandlers::seat(const Caller& caller, Race& race, Time now) {
  race.writes().emplace_back(TakeSeat{{caller.player, race.id(), race.game()}});
  race.join(caller.player, now);
  return updater_->commit(race, now, caller.source);
}

}  // namespace stonecutter::service
