#pragma once

#include "evidence/board_scope.h"
#include "service/ports/keys.h"

namespace stonecutter::service {

using evidence::BoardKind;
using evidence::BoardScope;

// One board of one game.
struct BoardId : BoardScope {
  GameNumber game = kNoGame;

  // The one of this kind that points earned at `time` go to.
  static BoardId at(Time time, BoardKind kind, GameNumber game) {
    return {BoardScope::at(time, kind), game};
  }

  [[nodiscard]] const BoardScope& scope() const { return *this; }

  // As it is stored: one positive number that sorts as the boards do. A race has none.
  [[nodiscard]] std::int64_t number() const {
    return (std::int64_t{start.time_since_epoch().count()} << 32) +
           (static_cast<std::int64_t>(kind) << 16) + static_cast<std::int64_t>(game);
  }

  static BoardId from_number(std::int64_t number) {
    return {{Day(std::chrono::days(number >> 32)), static_cast<BoardKind>((number >> 16) & 0xffff)},
            static_cast<GameNumber>(number & 0xffff)};
  }

  friend auto operator<=>(const BoardId&, const BoardId&) = default;
};

}  // namespace stonecutter::service
