#include "service/admin/playlist_admin_handlers.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "rules/run/mode.h"
#include "service/admin/playlist_differences.h"
#include "service/admin/playlist_requests.h"
#include "service/api/fields.h"
#include "service/players/audit_log.h"
#include "service/playlists/messages.h"

namespace stonecutter::service {
namespace {

using rules::Fault;

constexpr int kLastPeriod = std::numeric_limits<int>::max();

// A cup that is put off keeps the levels that its operator has looked over.
bool keeps(const Playlist& old, const Playlist& wanted, const LevelRecord& level, Time now) {
  const Day day = wanted.schedule.day_of(level.period);
  return old.definition.has_fresh() && wanted.definition.has_fresh() &&
         old.definition.fresh().SerializeAsString() ==
             wanted.definition.fresh().SerializeAsString() &&
         (wanted.schedule.repeats() || level.period == 0) && wanted.schedule.has_period(day) &&
         !wanted.period_has_ended(day, now);
}

// The runs that an identity has used up are kept until the end, which may have moved.
void add_new_end(const Playlist& playlist, Time end, PlaylistChange& change) {
  if (!playlist.schedule.repeats()) change.add(KeepRunsUntil{playlist.record.number, end});
}

}  // namespace

Task<v1::CreatePlaylistResponse> PlaylistAdminHandlers::create(
    const Caller& caller, const v1::CreatePlaylistRequest& request) {
  const v1::Playlist& given = request.playlist();
  const GameNumber game = game_of(given);
  co_await context_.feed.catch_up();
  for (int round = 0; round < kMostRounds; ++round) {
    const std::size_t count = context_.playlists.size();
    const Playlists::Shared old = context_.playlists.find(game, given.name());
    DraftPlaylist draft = co_await draft_playlist(context_, *store_, given, game, old.get());
    if (const auto field = old ? first_difference(*old, draft.playlist) : std::nullopt) {
      throw Refusal(Reason::kNameInUse,
                    Fault{"playlist.name", fmt::format("{} is taken by a playlist that differs in "
                                                       "{}; update that, or choose another name",
                                                       given.name(), *field)});
    }
    if (!old && count >= kMostPlaylists)
      require_valid_in_playlist(
          Fault{"", fmt::format("would be past the limit of {} on a server", kMostPlaylists)});
    PlaylistNumber& number = draft.playlist.record.number;
    // None is ever deleted, so their numbers have no gaps.
    if (!old)
      number = static_cast<PlaylistNumber>(static_cast<std::size_t>(kFirstPlaylist) + count);
    const PlaylistNumber saved = number;
    if (!old && !co_await save(caller, "CreatePlaylist", std::move(draft), nullptr)) continue;
    v1::CreatePlaylistResponse response;
    *response.mutable_playlist() = co_await shown(saved);
    response.set_created(!old);
    co_return response;
  }
  throw contended();
}

Task<v1::UpdatePlaylistResponse> PlaylistAdminHandlers::update(
    const Caller& caller, const v1::UpdatePlaylistRequest& request) {
  const v1::Playlist& given = request.playlist();
  const GameNumber game = game_of(given);
  co_await context_.feed.catch_up();
  for (int round = 0; round < kMostRounds; ++round) {
    const Playlists::Shared old = context_.playlists.find(game, given.name());
    if (!old) throw no_such_playlist("playlist.name", context_.games.name_of(game), given.name());
    DraftPlaylist draft = co_await draft_playlist(context_, *store_, given, game, old.get());
    const bool differs = first_difference(*old, draft.playlist).has_value();
    if (differs && !co_await save(caller, "UpdatePlaylist", std::move(draft), old.get())) continue;
    v1::UpdatePlaylistResponse response;
    *response.mutable_playlist() = co_await shown(old->record.number);
    response.set_changed(differs);
    co_return response;
  }
  throw contended();
}

Task<v1::GetPlaylistResponse> PlaylistAdminHandlers::get(const Caller&,
                                                         const v1::GetPlaylistRequest& request) {
  const Playlists::Shared playlist = co_await named_in(request);
  v1::GetPlaylistResponse response;
  *response.mutable_playlist() = co_await shown(playlist->record.number);
  co_return response;
}

Task<v1::ClosePlaylistResponse> PlaylistAdminHandlers::close(
    const Caller& caller, const v1::ClosePlaylistRequest& request) {
  for (int round = 0; round < kMostRounds; ++round) {
    const Playlists::Shared playlist = co_await named_in(request);
    const PlaylistNumber number = playlist->record.number;
    const Time now = context_.clock.now();
    if (playlist->has_ended(now)) {
      v1::ClosePlaylistResponse response;
      *response.mutable_playlist() = co_await shown(number);
      co_return response;
    }
    require_zone(*playlist);
    const Schedule& schedule = playlist->schedule;
    const Day day = schedule.day_at(now);
    const bool has_begun = playlist->has_begun(now);
    PlaylistRecord closed = playlist->next_revision();
    // A period that has begun keeps a moment, so that it has a board.
    const Time end = has_begun ? std::max(now, schedule.start_of(day) + Time::duration(1)) : now;
    closed.closed = end;
    const int unseen = std::max(closed.periods_opened, has_begun ? schedule.number_of(day) + 1 : 0);
    PlaylistChange change(std::move(closed));
    for (const LevelRecord& level :
         co_await store_->levels_of_playlist(number, unseen, kLastPeriod))
      change.release(level);
    add_new_end(*playlist, end, change);
    co_await commit_audited(context_, caller,
                            {.action = "ClosePlaylist", .detail = logged_name(*playlist)},
                            change.writes());
  }
  throw contended();
}

Task<v1::Playlist> PlaylistAdminHandlers::shown(PlaylistNumber number) {
  const Playlists::Shared playlist = context_.playlists.get(number);
  v1::Playlist message = to_message(*playlist, context_.clock.now());
  // So that it can be sent back as it is.
  if (!playlist->definition.has_known_players_only()) message.clear_known_players_only();
  if (!playlist->definition.has_hold_flagged()) message.clear_hold_flagged();
  for (const LevelRecord& level : co_await store_->levels(playlist->record.levels))
    message.mutable_fixed()->add_level_ids(level.id);
  co_return message;
}

Task<bool> PlaylistAdminHandlers::save(const Caller& caller, const char* action,
                                       DraftPlaylist draft, const Playlist* old) {
  const Playlist& wanted = draft.playlist;
  const Time now = context_.clock.now();
  std::string detail = logged_name(wanted);
  if (old != nullptr) {
    if (const auto fault = check_unfrozen(*old, wanted, now))
      throw Refusal(Reason::kPlaylistFrozen, fault->within("playlist"));
    detail += ": " + first_difference(*old, wanted).value_or("");
  }
  if (wanted.has_ended(now)) require_valid_in_playlist(Fault{"endTime", "has passed"});

  PlaylistChange change(wanted.record);
  if (old != nullptr && old->has_begun(now)) {
    add_new_end(wanted, wanted.schedule.end(), change);
    hold_fixed_levels(draft, old, old->record.levels.size(), change);
  } else {
    std::vector<LevelRecord> kept;
    for (LevelRecord& level :
         co_await store_->levels_of_playlist(wanted.record.number, 0, kLastPeriod)) {
      if (old != nullptr && keeps(*old, wanted, level, now)) {
        kept.push_back(std::move(level));
      } else {
        change.release(level);
      }
    }
    require_levels_in_window(wanted);
    hold_fixed_levels(draft, old, 0, change);
    co_await hold_fresh_levels(wanted, kept, change);
  }
  co_return co_await commit_audited(context_, caller, {.action = action, .detail = detail},
                                    change.writes());
}

Task<Playlists::Shared> PlaylistAdminHandlers::named(std::optional<GameNumber> game,
                                                     std::string name) {
  co_await context_.feed.catch_up();
  Playlists::Shared found;
  for (const GameNumber own : game ? std::vector{*game} : context_.games.known()) {
    const Playlists::Shared playlist = context_.playlists.find(own, name);
    if (playlist && found) {
      require_valid(
          Fault{"gameName",
                fmt::format("is needed, since {} and {} both have a playlist of this name",
                            found->definition.game_name(), playlist->definition.game_name())});
    }
    if (playlist) found = playlist;
  }
  if (!found) throw no_such_playlist("name", context_.games.name_of(game.value_or(kNoGame)), name);
  co_return found;
}

GameNumber PlaylistAdminHandlers::game_of(const v1::Playlist& given) const {
  try {
    const std::optional<GameNumber> game = context_.games.named_if_any(given);
    if (!game) throw Refusal(Reason::kInvalidField, Fault{"gameName", "is needed"});
    return context_.games.require(*game).number;
  } catch (const Refusal& refusal) {
    throw refusal.within("playlist");
  }
}

void PlaylistAdminHandlers::require_levels_in_window(const Playlist& playlist) const {
  // Learned difficulties move, so a window of them that is empty now may not stay so.
  if (!playlist.definition.has_window() || playlist.definition.window().learned()) return;
  const HostedGame& game = context_.games.require(playlist.record.game);
  // A built-in game's generator reaches every band. A program's may not.
  if (generator_is_on_ && game.tools->draft && !game.has_program()) return;
  const rules::RisingWindow rising = window_from(playlist.definition.window());
  const rules::Window all{rising.low.start, rising.high.after(playlist.format.levels - 1)};
  if (catalogue_->has_level_in(game.number, all)) return;
  require_valid_in_playlist(Fault{
      "window", fmt::format("holds no levels: the catalogue of {} has none of difficulty {} to {}",
                            game.name(), all.lowest, all.highest)});
}

void PlaylistAdminHandlers::hold_fixed_levels(const DraftPlaylist& draft, const Playlist* old,
                                              std::size_t first, PlaylistChange& change) const {
  const PlaylistNumber number = draft.playlist.record.number;
  const Time now = context_.clock.now();
  for (std::size_t i = first; i < draft.levels.size(); ++i) {
    const LevelRecord& level = draft.levels[i];
    // One that it has already may have been retired since.
    if (old == nullptr || std::ranges::count(old->record.levels, level.entry.number) == 0) {
      require_valid_in_playlist(
          rules::within(rules::element("fixed.levelIds", i), check_free(level, number, context_)));
    }
    if (!context_.playlists.is_public(level, now))
      change.add(TakeLevelForPlaylist{level.entry.number, number, 0, static_cast<int>(i)});
  }
}

Task<> PlaylistAdminHandlers::hold_fresh_levels(const Playlist& playlist,
                                                const std::vector<LevelRecord>& kept,
                                                PlaylistChange& change) {
  const int period = playlist.schedule.number_of(playlist.current_day(context_.clock.now()));
  if (!playlist.definition.has_fresh() ||
      std::ranges::count(kept, period, &LevelRecord::period) > 0)
    co_return;
  change.take(co_await find_for_operator(*fresh_, context_.games.require(playlist.record.game),
                                         order_of(playlist.definition.fresh()), "playlist.fresh"),
              period);
}

}  // namespace stonecutter::service
