#include "service/playlists/period_levels.h"

#include <algorithm>

#include "service/support/invariant.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

FreshLevels::Order order_of(const v1::FreshLevels& fresh) {
  const rules::Window range{fresh.min_difficulty(), fresh.max_difficulty()};
  return {"fresh list", static_cast<std::size_t>(fresh.count()), range, range};
}

bool PeriodLevels::awaits_opening(const Playlist& playlist, Time now) {
  return playlist.is_open(now) &&
         playlist.schedule.number_of(playlist.current_day(now)) >= playlist.record.periods_opened;
}

Task<> PeriodLevels::open(PlaylistNumber number, Time now) {
  return openings_.run(static_cast<std::uint64_t>(number), open_alone(number, now));
}

Task<> PeriodLevels::open_alone(PlaylistNumber number, Time now) {
  for (int round = 0; round < kMostRounds; ++round) {
    const auto playlist = context_.playlists.get(number);
    if (!awaits_opening(*playlist, now)) co_return;
    const int period = playlist->schedule.number_of(playlist->current_day(now));
    PlaylistRecord opened = playlist->next_revision();
    opened.periods_opened = period + 1;
    opened.pinned_starts = playlist->schedule.starts_through(period + 1);
    PlaylistChange change(std::move(opened));
    co_await add_fresh_levels(*playlist, period, FreshLevels::Urgency::kForPlayer, change);
    co_await context_.feed.commit(change.writes());
  }
  throw contended();
}

Task<LevelNumber> PeriodLevels::level_at(const Playlist& playlist, Day day, int place) {
  const auto at = [place](const std::vector<LevelNumber>& levels) {
    invariant(place < std::ssize(levels), "a list has as many levels as its format has");
    return levels[static_cast<std::size_t>(place)];
  };
  if (playlist.definition.has_fixed()) co_return at(playlist.record.levels);
  const std::int64_t key = playlist.board_id(day).number();
  if (const auto cached = lists_.get(key)) co_return at(*cached);
  // After a clock that was ahead, a period can count as opened though nobody came to it.
  co_await make_ready(playlist.record.number, playlist.schedule.number_of(day),
                      FreshLevels::Urgency::kForPlayer);
  std::vector<LevelNumber> numbers;
  for (const LevelRecord& record : co_await list(playlist, day))
    numbers.push_back(record.entry.number);
  // Another replica has just closed it.
  if (numbers.empty()) throw contended();
  lists_.put(key, numbers);
  co_return at(numbers);
}

Task<std::vector<LevelRecord>> PeriodLevels::list(const Playlist& playlist, Day day) {
  if (!playlist.definition.has_fresh()) return store_->levels(playlist.record.levels);
  const int period = playlist.schedule.number_of(day);
  return store_->levels_of_playlist(playlist.record.number, period, period);
}

Task<> PeriodLevels::make_ready(PlaylistNumber number, int period, FreshLevels::Urgency urgency) {
  for (int round = 0; round < kMostRounds; ++round) {
    const auto playlist = context_.playlists.get(number);
    PlaylistChange change(playlist->next_revision());
    if (!co_await add_fresh_levels(*playlist, period, urgency, change) ||
        co_await context_.feed.commit(change.writes()))
      co_return;
  }
  throw contended();
}

Task<bool> PeriodLevels::add_fresh_levels(const Playlist& playlist, int period,
                                          FreshLevels::Urgency urgency, PlaylistChange& change) {
  const Day day = playlist.schedule.day_of(period);
  if (!playlist.definition.has_fresh() || playlist.record.closed ||
      !playlist.schedule.has_period(day))
    co_return false;
  const std::vector<LevelRecord> stored = co_await list(playlist, day);
  // A new version of its game retires a level whose solution no longer wins.
  const bool spoilt =
      period >= playlist.record.periods_opened &&
      std::ranges::any_of(stored, [](const LevelRecord& own) { return own.entry.retired; });
  if (!stored.empty() && !spoilt) co_return false;
  for (const LevelRecord& level : stored) change.release(level);
  change.take(co_await fresh_->find(context_.games.require(playlist.record.game),
                                    order_of(playlist.definition.fresh()), urgency),
              period);
  co_return true;
}

}  // namespace stonecutter::service
