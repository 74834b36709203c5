#include "service/views/playlist.h"

#include <algorithm>
#include <utility>

#include "evidence/playlist_format.h"
#include "evidence/timestamps.h"
#include "service/support/invariant.h"

namespace stonecutter::service {
namespace {

rules::RisingWindow::Edge edge_from(const v1::WindowEdge& given, rules::RisingWindow::Edge usual) {
  return {given.has_start() ? given.start() : usual.start,
          given.has_step() ? given.step() : usual.step,
          given.has_limit() ? given.limit() : usual.limit};
}

}  // namespace

rules::RisingWindow window_from(const v1::LevelWindow& window) {
  const rules::RisingWindow usual;
  return {edge_from(window.low(), usual.low), edge_from(window.high(), usual.high)};
}

Playlist::Playlist(PlaylistRecord stored, ModeDefaults defaults) : record(std::move(stored)) {
  invariant(definition.ParseFromString(record.message), "a stored playlist can be read");
  format = value_of(evidence::playlist_format({definition.format(), definition.runs(),
                                               definition.level_count(), is_ranked()}),
                    "a stored playlist's format is valid");
  const Time end = asked_end();
  const auto zone = find_time_zone(definition.time_zone());
  lacks_zone = !zone;
  schedule = {record.start, std::min(end, record.closed.value_or(end)),
              evidence::period_length(definition.repeat()), zone.value_or(absl::TimeZone())};
  schedule.pin(record.pinned_starts, record.periods_opened);
  known_players_only = definition.has_known_players_only() ? definition.known_players_only()
                                                           : defaults.known_players_only;
  hold_flagged = definition.has_hold_flagged() ? definition.hold_flagged() : defaults.hold_flagged;
}

bool Playlist::has_begun(Time now) const { return period_has_begun(schedule.day_of(0), now); }

bool Playlist::has_ended(Time now) const { return record.closed || schedule.end() <= now; }

bool Playlist::period_has_ended(Day day, Time now) const {
  return !lacks_zone && schedule.has_period(day) && (record.closed || schedule.end_of(day) <= now);
}

bool Playlist::period_has_begun(Day day, Time now) const {
  return schedule.has_period(day) && (record.closed || schedule.start_of(day) <= now ||
                                      schedule.number_of(day) < record.periods_opened);
}

Day Playlist::current_day(Time now) const { return schedule.day_at(record.closed.value_or(now)); }

Time Playlist::asked_end() const {
  return definition.has_end_time() ? evidence::time_of(definition.end_time()) : Time::max();
}

evidence::Board Playlist::board(Day day) const {
  const Time end = schedule.end_of(day);
  return {evidence::playlist_board_name(definition.game_name(), record.name,
                                        schedule.repeats() ? std::optional(day) : std::nullopt),
          BoardKind::kPlaylist,
          Mode::kPlaylist,
          format,
          schedule.start_of(day),
          end,
          kNoId,
          record.name,
          record.start,
          record.closed == end};
}

PlaylistRecord Playlist::next_revision() const {
  PlaylistRecord next = record;
  ++next.revision;
  return next;
}

}  // namespace stonecutter::service
