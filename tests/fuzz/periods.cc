#include "fuzz/periods.h"

#include "evidence/timestamps.h"
#include "evidence/verify/playlist_check.h"
#include "fuzz/targets.h"
#include "service/playlists/messages.h"

namespace stonecutter::fuzz {
namespace {

using evidence::Day;
using evidence::Time;

constexpr Time::duration kMoment{1};

absl::Time absl_time(Time time) { return absl::FromUnixMillis(time.time_since_epoch().count()); }

Time next_clock_change(absl::TimeZone zone, Time after) {
  absl::TimeZone::CivilTransition change;
  if (!zone.NextTransition(absl_time(after), &change)) return after;
  return Time(Time::duration(absl::ToUnixMillis(zone.At(change.to).trans)));
}

void check_verifier_accepts(const service::Playlist& playlist, const evidence::Board& board) {
  v1::ExportHeader header;
  *header.mutable_playlist() = service::to_export(playlist);
  v1::Board& claimed = *header.mutable_board();
  claimed.set_name(board.name);
  claimed.set_playlist(board.playlist_name);
  *claimed.mutable_start_time() = evidence::timestamp_of(board.start);
  if (board.has_end()) *claimed.mutable_end_time() = evidence::timestamp_of(board.end);
  const auto named = evidence::parse_board_name(board.name, board.start);
  must_hold(named && evidence::playlist_board_in(header, *named));
}

void check_period(const service::Playlist& playlist, const service::Schedule& pinned, Day day) {
  const service::Schedule& schedule = playlist.schedule;
  const Time start = schedule.start_of(day);
  const Time end = schedule.end_of(day);
  must_hold(schedule.start() <= start && start < end && end <= schedule.end());
  must_hold(schedule.day_at(start) == day && schedule.day_at(end - kMoment) == day);
  must_hold(end == schedule.end() ||
            schedule.day_at(end) == schedule.day_of(schedule.number_of(day) + 1));
  must_hold(pinned.start_of(day) == start && pinned.end_of(day) == end);
  if (playlist.is_ranked()) check_verifier_accepts(playlist, playlist.board(day));
}

}  // namespace

void check_periods(const service::Playlist& playlist, Time now) {
  constexpr int kPinned = 40;
  const service::Schedule& schedule = playlist.schedule;
  must_hold(schedule.start_of(schedule.day_of(0)) == playlist.record.start);
  if (!schedule.repeats()) return check_period(playlist, schedule, schedule.day_of(0));

  service::Schedule pinned = schedule;
  pinned.pin(schedule.starts_through(kPinned), kPinned);
  const absl::TimeZone zone = service::find_time_zone(playlist.definition.time_zone()).value();
  const Time change = next_clock_change(zone, schedule.start());
  for (const Time time : {schedule.start(), change, next_clock_change(zone, change), now,
                          playlist.definition.has_end_time() ? schedule.end() : now}) {
    const Day day = schedule.day_at(time);
    must_hold(schedule.has_period(day));
    for (const int step : {-1, 0, 1}) {
      const Day near = schedule.day_of(schedule.number_of(day) + step);
      if (schedule.has_period(near)) check_period(playlist, pinned, near);
    }
  }
}

}  // namespace stonecutter::fuzz
