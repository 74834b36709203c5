#include "service/views/playlists.h"

#include <algorithm>
#include <mutex>

#include "service/support/refusal.h"
#include "telemetry/log.h"

namespace stonecutter::service {
namespace {

std::string about_missing_zone(const Playlist& playlist) {
  return "the playlist " + playlist.record.name + " needs the time zone " +
         playlist.definition.time_zone() + ", which this server lacks; install tzdata and restart";
}

}  // namespace

void Playlists::apply(const Changes& changes) {
  for (const PlaylistRecord& record : changes.playlists) {
    const auto playlist = std::make_shared<const Playlist>(record, defaults_);
    if (playlist->lacks_zone) telemetry::log_error(about_missing_zone(*playlist));
    const std::scoped_lock lock(mutex_);
    if (const Shared old = std::exchange(by_number_[record.number], playlist))
      by_end_.erase({old->schedule.end(), record.number});
    OfGame& of_game = by_game_[record.game];
    of_game.by_number[record.number] = of_game.by_name[record.name] = playlist;
    if (!record.closed) by_end_[{playlist->schedule.end(), record.number}] = playlist;
  }
}

Playlists::Shared Playlists::find(GameNumber game, std::string_view name) const {
  const std::shared_lock lock(mutex_);
  const auto of_game = by_game_.find(game);
  if (of_game == by_game_.end()) return nullptr;
  const auto found = of_game->second.by_name.find(name);
  return found != of_game->second.by_name.end() ? found->second : nullptr;
}

Playlists::Shared Playlists::get(PlaylistNumber number) const {
  const std::shared_lock lock(mutex_);
  const auto found = by_number_.find(number);
  if (found == by_number_.end()) throw contended();
  return found->second;
}

ModeTerms Playlists::terms_of(ModeId mode) const {
  return mode.playlist != kNoPlaylist ? ModeTerms::of_playlist(get(mode.playlist))
                                      : ModeTerms::of_preset(mode.kind);
}

std::vector<Playlists::Shared> Playlists::not_ended(Time now) const {
  std::vector<Shared> found;
  const std::shared_lock lock(mutex_);
  for (auto own = by_end_.lower_bound({now + Time::duration(1), kNoPlaylist}); own != by_end_.end();
       ++own)
    found.push_back(own->second);
  std::ranges::sort(found, {}, [](const Shared& own) { return own->record.number; });
  return found;
}

std::vector<Playlists::Shared> Playlists::ended(std::optional<GameNumber> game,
                                                PlaylistNumber latest, int limit, Time now) const {
  std::vector<Shared> found;
  const std::shared_lock lock(mutex_);
  if (game && !by_game_.contains(*game)) return found;
  const ByNumber& all = game ? by_game_.at(*game).by_number : by_number_;
  for (auto own = all.lower_bound(latest); own != all.end() && std::ssize(found) < limit; ++own) {
    if (own->second->has_ended(now)) found.push_back(own->second);
  }
  return found;
}

std::size_t Playlists::size() const {
  const std::shared_lock lock(mutex_);
  return by_number_.size();
}

bool Playlists::is_public(const LevelRecord& level, Time now) const {
  if (level.playlist == kNoPlaylist) return level.secret_until <= now;
  const std::shared_lock lock(mutex_);
  const auto found = by_number_.find(level.playlist);
  return found != by_number_.end() &&
         found->second->period_has_ended(found->second->schedule.day_of(level.period), now);
}

void require_zone(const Playlist& playlist) {
  if (playlist.lacks_zone)
    throw Refusal(Reason::kGameUnavailable, about_missing_zone(playlist), std::chrono::seconds(1));
}

}  // namespace stonecutter::service
