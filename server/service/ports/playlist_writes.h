#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/ports/level_store.h"

// Playlists, which are read only by way of the feed, and the secret levels that they hold.
namespace stonecutter::service {

// From this period on, each starts so long after midnight UTC of its first day.
struct PinnedStart {
  Day from;
  Time::duration offset{};
};

struct PlaylistRecord {
  PlaylistNumber number = kNoPlaylist;
  GameNumber game = kNoGame;
  std::string name;
  int revision = 1;  // Any change to it, or to the levels that it holds, takes the next.
  Time start;
  // One more than the last period that a player has come to. Those are frozen whatever any clock
  // says.
  int periods_opened = 0;
  // Of those periods and the next. So a later tzdata, with other rules for the past, moves no
  // board.
  std::vector<PinnedStart> pinned_starts;
  std::optional<Time> closed;
  std::string message;  // A binary v1.Playlist, with its defaults and without the ids of levels.
  std::vector<LevelNumber> levels;  // Of a fixed list.
};

// Holds if the stored revision is the one before. The first needs a new number and a new name.
struct SavePlaylist {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  PlaylistRecord playlist;
};

// Holds if the level is private, or reserved and not retired, and no playlist holds it.
struct TakeLevelForPlaylist {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelNumber level = 0;
  PlaylistNumber playlist = kNoPlaylist;
  int period = 0;
  int place = 0;
};

// Takes a level that nobody has been shown from its playlist. Holds if that has it.
struct ReleaseLevel {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelNumber level = 0;
  PlaylistNumber playlist = kNoPlaylist;
  LevelUse use = LevelUse::kPrivate;
};

}  // namespace stonecutter::service
