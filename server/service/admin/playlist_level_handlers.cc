#include "service/admin/playlist_level_handlers.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/admin/playlist_requests.h"
#include "service/api/fields.h"
#include "service/api/page.h"
#include "service/players/audit_log.h"
#include "wire/text_file.h"

namespace stonecutter::service {
namespace {

using rules::Fault;

constexpr const char* kReplace = "ReplacePlaylistLevel";
// Either way, from the difficulty of the level that is replaced.
constexpr int kNearDifficulty = 50;

Day day_meant(const Playlist& playlist, const std::string& given, Time now) {
  const Schedule& schedule = playlist.schedule;
  const Day day = period_named(playlist, given, now);
  if (!given.empty()) return day;
  const Day next = schedule.day_of(schedule.number_of(day) + 1);
  return playlist.is_open(now) && schedule.has_period(next) ? next : day;
}

std::string logged_period(const Playlist& playlist, Day day) {
  return logged_name(playlist) + " " + evidence::format_day(day);
}

}  // namespace

auto PlaylistLevelHandlers::period_in(const auto& request) -> Task<Period> {
  Playlists::Shared playlist = co_await playlists_->named_in(request);
  require_zone(*playlist);
  if (!playlist->format.list)
    require_valid(Fault{"name", "is of a playlist that has no list of levels; see FindLevels"});
  const Time now = context_.clock.now();
  const Day day = day_meant(*playlist, request.day(), now);
  if (!playlist->period_has_ended(day, now)) {
    co_await periods_->make_ready(playlist->record.number, playlist->schedule.number_of(day),
                                  FreshLevels::Urgency::kForOperator);
    playlist = context_.playlists.get(playlist->record.number);
  }
  std::vector<LevelRecord> levels = co_await periods_->list(*playlist, day);
  co_return Period{std::move(playlist), day, std::move(levels)};
}

Task<v1::PreviewPlaylistResponse> PlaylistLevelHandlers::preview(
    const Caller& caller, const v1::PreviewPlaylistRequest& request) {
  auto [playlist, day, levels] = co_await period_in(request);
  const Page page(playlist->board(day).name, request.page_size(), request.page_token());
  if (!page.start()) {
    co_await commit_audited(context_, caller,
                            {.action = "PreviewPlaylist", .detail = logged_period(*playlist, day)});
  }
  for (int place = 0; LevelRecord & level : levels) level.place = place++;
  std::erase_if(levels, [&](const LevelRecord& own) {
    return own.place < page.start_or(0) || own.place - page.start_or(0) >= page.items_to_fetch();
  });

  v1::PreviewPlaylistResponse response;
  response.set_next_page_token(page.finish(
      levels, &LevelRecord::place, [](const LevelRecord& own) { return own.message.size(); }));
  for (const LevelRecord& level : levels)
    *response.add_levels() = stored_message<v1::Level>(level.message);
  set_period(response, playlist->schedule, day);
  co_return response;
}

Task<v1::ReplacePlaylistLevelResponse> PlaylistLevelHandlers::replace(
    const Caller& caller, const v1::ReplacePlaylistLevelRequest& request) {
  for (int round = 0; round < kMostRounds; ++round) {
    Period period = co_await period_in(request);
    const Playlist& playlist = *period.playlist;
    const bool fixed = playlist.definition.has_fixed();
    const Time now = context_.clock.now();
    if (fixed ? playlist.has_begun(now) : playlist.period_has_begun(period.day, now)) {
      throw Refusal(Reason::kPlaylistFrozen,
                    Fault{"levelId", fmt::format("is frozen, since the {} has opened",
                                                 fixed ? "playlist" : "period")});
    }
    const auto place = static_cast<std::size_t>(
        std::ranges::find(period.levels, request.level_id(), &LevelRecord::id) -
        period.levels.begin());
    if (place == period.levels.size()) {
      throw Refusal(Reason::kNotFound,
                    Fault{"levelId", "is not in the list of " + evidence::format_day(period.day)});
    }
    if (std::ranges::count(period.levels, request.new_level_id(), &LevelRecord::id) > 0)
      require_valid(Fault{"newLevelId", "is in the list already"});
    const auto added =
        co_await (fixed ? replace_fixed(caller, period, place, request.new_level_id())
                        : replace_fresh(caller, period, place, request.new_level_id()));
    if (!added) continue;
    v1::ReplacePlaylistLevelResponse response;
    *response.mutable_level() = stored_message<v1::Level>(added->message);
    co_return response;
  }
  throw contended();
}

Task<LevelRecord> PlaylistLevelHandlers::level_named(const Playlist& playlist,
                                                     const std::string& id) {
  std::vector<LevelRecord> found = co_await store_->levels_by_id({id});
  if (found.empty() || found[0].entry.game != playlist.record.game) {
    require_valid(
        Fault{"newLevelId", fmt::format(R"(no level of {} has the id "{}")",
                                        playlist.definition.game_name(), wire::excerpt(id))});
  }
  require_valid(check_free(found[0], kNoPlaylist, context_), "newLevelId");
  co_return std::move(found[0]);
}

Task<std::optional<LevelRecord>> PlaylistLevelHandlers::replace_fixed(const Caller& caller,
                                                                      const Period& period,
                                                                      std::size_t place,
                                                                      const std::string& new_id) {
  const Playlist& old = *period.playlist;
  if (new_id.empty()) require_valid(Fault{"newLevelId", "is needed for a fixed list"});
  LevelRecord added = co_await level_named(old, new_id);
  v1::Playlist given = old.definition;
  for (const LevelRecord& level : period.levels) given.mutable_fixed()->add_level_ids(level.id);
  given.mutable_fixed()->set_level_ids(static_cast<int>(place), new_id);
  DraftPlaylist draft = co_await draft_playlist(context_, *store_, given, old.record.game, &old);
  // The default for `runs` depends on it.
  if (draft.playlist.definition.secret() != old.definition.secret())
    require_valid(
        Fault{"newLevelId", "would change whether the playlist is secret; update it instead"});
  if (!co_await playlists_->save(caller, kReplace, std::move(draft), &old)) co_return std::nullopt;
  co_return added;
}

Task<std::optional<LevelRecord>> PlaylistLevelHandlers::replace_fresh(const Caller& caller,
                                                                      Period period,
                                                                      std::size_t place,
                                                                      const std::string& new_id) {
  const Playlist& playlist = *period.playlist;
  const LevelRecord removed = period.levels[place];
  FreshLevels::Set set;
  if (new_id.empty()) {
    FreshLevels::Order order = order_of(playlist.definition.fresh());
    const int near =
        std::clamp(removed.entry.difficulty, order.allowed.lowest, order.allowed.highest);
    order.count = 1;
    order.spread = {std::max(order.allowed.lowest, near - kNearDifficulty),
                    std::min(order.allowed.highest, near + kNearDifficulty)};
    set = co_await find_for_operator(*fresh_, context_.games.require(playlist.record.game), order,
                                     "newLevelId");
  } else {
    set.records.push_back(co_await level_named(playlist, new_id));
    if (context_.playlists.is_public(set.records[0], context_.clock.now()))
      require_valid(Fault{"newLevelId", "is public; import another level with --private"});
  }
  const LevelRecord added = set.records[0];

  // They are all put in their places anew, so that the list still rises.
  PlaylistChange change(playlist.next_revision());
  change.release_as_private(removed);
  for (LevelRecord& level : period.levels) {
    if (level.id == removed.id) continue;
    change.release(level);
    set.records.push_back(std::move(level));
  }
  std::ranges::sort(set.records, {}, [](const LevelRecord& own) { return own.entry.difficulty; });
  change.take(std::move(set), playlist.schedule.number_of(period.day));
  if (!co_await commit_audited(context_, caller,
                               {.action = kReplace, .detail = logged_period(playlist, period.day)},
                               change.writes()))
    co_return std::nullopt;
  // One that was drawn from the reserve has yet to be read.
  co_return added.message.empty() ? (co_await store_->levels({added.entry.number})).at(0) : added;
}

}  // namespace stonecutter::service
