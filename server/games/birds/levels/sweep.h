#pragma once

#include <vector>

#include "games/birds/levels/birds_view.h"

namespace stonecutter::birds {

// Goes through the aims, `spacing` apart in velocity, until `wins` has held for `enough` of them.
std::vector<Shot> sweep(rules::Int spacing, std::size_t enough, const auto& wins) {
  // Stones thrown further back or down than this leave the arena before they reach a bird.
  constexpr rules::Int kLeast = -kMaxLaunchSpeed / 3;
  std::vector<Shot> found;
  for (rules::Int vx = kLeast; vx <= kMaxLaunchSpeed; vx += spacing) {
    for (rules::Int vy = kLeast; vy <= kMaxLaunchSpeed; vy += spacing) {
      const Shot shot{kReleaseTick, {vx, vy}};
      if (within_launch_speed(shot.velocity) && wins(shot)) found.push_back(shot);
      if (found.size() == enough) return found;
    }
  }
  return found;
}

}  // namespace stonecutter::birds
