#include "games/birds/rules/shot.h"

#include <string>

namespace stonecutter::birds {

Check check(const Shot& shot) {
  if (auto fault = check_range("releaseTick", shot.release_tick, 0, kLastReleaseTick)) return fault;
  const auto [vx, vy] = shot.velocity;
  if (auto fault = check_range("vx", vx, -kMaxLaunchSpeed, kMaxLaunchSpeed)) return fault;
  if (auto fault = check_range("vy", vy, -kMaxLaunchSpeed, kMaxLaunchSpeed)) return fault;
  if (!within_launch_speed(shot.velocity)) {
    return Fault{"", "vx and vy together must give a launch speed of at most " +
                         std::to_string(kMaxLaunchSpeed) + "; throw more gently"};
  }
  return std::nullopt;
}

}  // namespace stonecutter::birds
