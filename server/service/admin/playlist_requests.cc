#include "service/admin/playlist_requests.h"

#include <fmt/core.h>

#include "service/limits.h"

namespace stonecutter::service {

rules::Check check_free(const LevelRecord& level, PlaylistNumber playlist,
                        const HandlerContext& context) {
  const auto fault = [&](const std::string& why) {
    return rules::Fault{"", "the level " + level.id + why};
  };
  if (level.entry.retired) return fault(" is retired");
  if (context.playlists.is_public(level, context.clock.now())) return std::nullopt;
  if (level.playlist != kNoPlaylist && level.playlist != playlist) {
    return fault(" is secret in the playlist " +
                 context.playlists.get(level.playlist)->record.name + " until that ends");
  }
  if (level.entry.use == LevelUse::kPrivate) return std::nullopt;
  return fault(" is kept secret for a race, a daily challenge or a fresh list");
}

Task<FreshLevels::Set> find_for_operator(FreshLevels& fresh, const HostedGame& game,
                                         FreshLevels::Order order, const char* field) {
  try {
    co_return co_await fresh.find(game, order, FreshLevels::Urgency::kForOperator);
  } catch (const Refusal& refusal) {
    if (refusal.reason() != Reason::kCatalogueEmpty) throw;
    throw Refusal(Reason::kInvalidField, rules::Fault{field, refusal.what()});
  }
}

Day period_named(const Playlist& playlist, const std::string& given, Time now) {
  const Schedule& schedule = playlist.schedule;
  const Day current = playlist.current_day(now);
  if (!schedule.has_period(current))
    require_valid(rules::Fault{"name", "is of a playlist that was closed before it opened"});
  if (given.empty()) return current;
  const auto day = evidence::parse_day(given);
  if (!day || !schedule.has_period(*day)) {
    require_valid(
        rules::Fault{"day", "must be the first day of one of the playlist's periods, such as " +
                                evidence::format_day(current)});
  }
  if (schedule.number_of(day.value_or(current)) > schedule.number_of(current) + kMostPeriodsAhead)
    require_valid(
        rules::Fault{"day", fmt::format("must be at most {} periods ahead", kMostPeriodsAhead)});
  return day.value_or(current);
}

std::string logged_name(const Playlist& playlist) {
  return playlist.definition.game_name() + " " + playlist.record.name;
}

}  // namespace stonecutter::service
