#pragma once

#include <utility>

#include "evidence/board_scope.h"
#include "service/ports/keys.h"

namespace stonecutter::service {

using evidence::BoardKind;
using evidence::BoardScope;

// One board of one game.
struct BoardId : BoardScope {
  GameNumber game = kNoGame;
  PlaylistNumber playlist = kNoPlaylist;

  // The one of this kind that points earned at `time` go to.
  static BoardId at(Time time, BoardKind kind, GameNumber game) {
    return {BoardScope::at(time, kind), game};
  }

  // `period` is its first day in the playlist's zone.
  static BoardId of(PlaylistNumber playlist, Day period, GameNumber game) {
    return {{period, BoardKind::kPlaylist}, game, playlist};
  }

  // As it is stored: one positive number that sorts as the boards do. A race has none.
  [[nodiscard]] std::int64_t number() const {
    const auto series = playlist != kNoPlaylist ? static_cast<std::int64_t>(playlist)
                                                : static_cast<std::int64_t>(kind);
    return (std::int64_t{start.time_since_epoch().count()} << 32) + (series << 16) +
           static_cast<std::int64_t>(game);
  }

  static BoardId from_number(std::int64_t number) {
    const Day start{std::chrono::days(number >> 32)};
    const std::int64_t series = (number >> 16) & 0xffff;
    const auto game = static_cast<GameNumber>(number & 0xffff);
    const auto playlist = static_cast<PlaylistNumber>(series);
    return playlist >= kFirstPlaylist ? of(playlist, start, game)
                                      : BoardId{{start, static_cast<BoardKind>(series)}, game};
  }

  friend bool operator==(const BoardId&, const BoardId&) = default;
  friend auto operator<=>(const BoardId& a, const BoardId& b) {
    return std::pair(a.number(), a.race) <=> std::pair(b.number(), b.race);
  }
};

}  // namespace stonecutter::service
