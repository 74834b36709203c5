#pragma once

#include <cstdint>

#include "evidence/ids.h"
#include "rules/run/mode.h"
#include "service/ports/clock.h"

// What the records of every subject refer to one another by.
namespace stonecutter::service {

using evidence::Id;
using evidence::kNoId;
using rules::Mode;

// The store's own short names for a game, a playlist and a level. Callers only ever see the name or
// the id.
enum class GameNumber : std::int16_t {};
enum class PlaylistNumber : std::int16_t {};
using LevelNumber = std::int32_t;

inline constexpr GameNumber kNoGame{0};
inline constexpr PlaylistNumber kNoPlaylist{0};
// A playlist's number is stored where a preset's mode or a board's kind would be, so it is higher.
inline constexpr PlaylistNumber kFirstPlaylist{100};

// A preset mode, or one playlist.
struct ModeId {
  Mode kind = Mode::kEndless;
  PlaylistNumber playlist = kNoPlaylist;

  static ModeId of(PlaylistNumber playlist) { return {Mode::kPlaylist, playlist}; }

  // As it is stored.
  [[nodiscard]] int number() const {
    return playlist != kNoPlaylist ? static_cast<int>(playlist) : static_cast<int>(kind);
  }

  static ModeId from_number(std::int64_t number) {
    const auto playlist = static_cast<PlaylistNumber>(number);
    return playlist >= kFirstPlaylist ? of(playlist) : ModeId{static_cast<Mode>(number)};
  }

  friend bool operator==(const ModeId&, const ModeId&) = default;
};

}  // namespace stonecutter::service
