#pragma once

#include <algorithm>
#include <vector>

#include "games/birds/rules/game.h"
#include "games/built_in.h"
#include "games/shapes/rules/game.h"
#include "levels/level_tools.h"

namespace stonecutter::test {

inline const std::vector<const levels::LevelTools*>& built_in_tools() {
  static const auto all = games::built_in([](auto room) { return &room.tools(); });
  return all;
}

inline const levels::LevelTools& tools_of(const rules::Puzzle& puzzle) {
  return **std::ranges::find(built_in_tools(), puzzle.game, &levels::LevelTools::game);
}

}  // namespace stonecutter::test
