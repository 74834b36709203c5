#include "service/races/matchmaking_handlers.h"

#include <algorithm>

#include "service/limits.h"
#include "service/races/admission.h"
#include "service/races/matching.h"
#include "service/races/ratings.h"

namespace stonecutter::service {

Task<v1::FindRaceResponse> MatchmakingHandlers::find_race(const Caller& caller,
                                                          const v1::FindRaceRequest& request) {
  require_known(caller.known || !require_identity_);
  const HostedGame& hosted = context_.games.require(context_.games.named_in(request));
  const GameNumber game = hosted.number;
  const int size = race_size(request.size(), kFewestRacers);
  const Time now = context_.clock.now();
  v1::FindRaceResponse response;
  *response.mutable_rating() = co_await rating_of(*store_, caller.player, game, now);

  auto found = co_await updater_->settle_seat(caller.player, now);
  const auto is_matched = [&] {
    return found.race && found.race->stored().rated() && found.race->game() == game;
  };
  const auto is_searching = [&] {
    return found.search && found.search->game == game &&
           (found.search->size == size || request.existing_only());
  };
  if (!is_matched() && !is_searching() && !request.existing_only()) {
    require_free(found);
    found.search = {caller.player, kNoId, game, size, static_cast<int>(response.rating().rating()),
                    now,           now};
    // If it fails, the caller has just taken a seat from elsewhere, which is read below.
    co_await context_.feed.commit({TakeSeat{*found.search}}, caller.source);
  }
  if (is_searching()) {
    // Not every call is written down.
    if (now - found.search->seen >= kLongestSearchSilence / 3)
      co_await context_.feed.commit({RenewSearch{caller.player, now}}, caller.source);
    co_await try_to_match(hosted, *found.search);
    found = co_await updater_->settle_seat(caller.player, now);
  }

  response.set_state(v1::SEARCH_STATE_ENDED);
  if (is_matched()) {
    response.set_state(v1::SEARCH_STATE_MATCHED);
    *response.mutable_race() = co_await races_->shown(*found.race, now);
  } else if (is_searching()) {
    response.set_state(v1::SEARCH_STATE_SEARCHING);
    *response.mutable_expire_time() = timestamp_of(found.search->since + kLongestSearch);
    response.set_rating_window(rating_window(*found.search, now));
  }
  co_return response;
}

Task<> MatchmakingHandlers::try_to_match(const HostedGame& game, const Seat& own) {
  const auto index = static_cast<std::size_t>(&game - context_.games.hosted().data());
  const auto lock = co_await one_at_a_time_[index].lock();
  const Time now = context_.clock.now();
  auto searches = co_await store_->searches(own.game, now - kLongestSearch,
                                            now - kLongestSearchSilence, kMostSearchesConsidered);
  std::erase_if(searches, [&](const Seat& other) {
    return updater_->is_barred(other.player) || context_.clock.is_yet_to_come(other.since);
  });
  if (std::ranges::count(searches, own.player, &Seat::player) == 0) co_return;
  const std::vector<Seat> field = choose_field(own, searches, now);
  if (field.empty()) co_return;
  Race race(game, static_cast<int>(field.size()), true, now);
  for (const Seat& search : field) {
    race.writes().emplace_back(MatchSeat{search, race.id()});
    race.join(search.player, now);
  }
  // If one of them has gone or been matched elsewhere, the next call tries again.
  co_await updater_->commit(race, now);
}

}  // namespace stonecutter::service
