#pragma once

#include "evidence/board.h"
#include "rules/run/window.h"
#include "service/ports/board_id.h"
#include "service/ports/playlist_writes.h"
#include "service/views/schedule.h"
#include "stonecutter/v1/playlist.pb.h"

namespace stonecutter::service {

// What the server's flags say, for a mode that does not.
struct ModeDefaults {
  bool known_players_only = false;
  bool hold_flagged = false;
};

// With what is absent as in endless play.
rules::RisingWindow window_from(const v1::LevelWindow& window);

// One revision of a playlist.
struct Playlist {
  explicit Playlist(PlaylistRecord stored, ModeDefaults defaults = {});

  // Whatever the clock says, one that a player has come to has begun, and a closed one has ended.
  [[nodiscard]] bool has_begun(Time now) const;
  [[nodiscard]] bool has_ended(Time now) const;
  [[nodiscard]] bool is_open(Time now) const { return schedule.start() <= now && !has_ended(now); }
  // False for a period that it does not have.
  [[nodiscard]] bool period_has_ended(Day day, Time now) const;
  [[nodiscard]] bool period_has_begun(Day day, Time now) const;
  [[nodiscard]] Day current_day(Time now) const;
  // Its endTime, even if it was closed sooner. Time::max() if it has none.
  [[nodiscard]] Time asked_end() const;

  [[nodiscard]] bool is_ranked() const { return !definition.unranked(); }
  // An unranked playlist's periods have these names and times too.
  [[nodiscard]] evidence::Board board(Day day) const;
  [[nodiscard]] BoardId board_id(Day day) const {
    return BoardId::of(record.number, day, record.game);
  }

  // The record, to be changed and saved.
  [[nodiscard]] PlaylistRecord next_revision() const;

  PlaylistRecord record;
  v1::Playlist definition;
  rules::Format format;
  Schedule schedule;
  // This machine lacks its zone, so its times are not known here and it is not served.
  bool lacks_zone = false;
  bool known_players_only = false;
  bool hold_flagged = false;
};

}  // namespace stonecutter::service
