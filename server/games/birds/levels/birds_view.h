#pragma once

#include <utility>

#include "games/birds/rules/judge.h"
#include "levels/plane.h"
#include "levels/play/player_view.h"

namespace stonecutter::birds {

using namespace levels;

// Solvers and simulated players release one second in.
inline constexpr rules::Int kReleaseTick = kTicksPerSecond;

// The launch velocity that is at `target` after `ticks`.
Point launch_towards(Point target, rules::Int ticks);

// The nearest velocity that the slingshot can give.
rules::Vec legal_velocity(Point velocity);

// A birds level as a player sees it. A plan is an angle and a power.
class BirdsView final : public PlayerView {
 public:
  explicit BirdsView(BirdsPuzzle level) : level_(std::move(level)) {}

  [[nodiscard]] Plan guess(Random& random) const override;
  [[nodiscard]] double miss(const Plan& plan) const override;
  [[nodiscard]] double miss_below(const Plan& plan, double ceiling) const override;
  [[nodiscard]] rules::Try play(const Plan& plan, const AimNoise& hand) const override;

 private:
  BirdsPuzzle level_;
};

}  // namespace stonecutter::birds
