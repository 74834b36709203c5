#include "levels/play/simulated_player.h"

#include <algorithm>

namespace stonecutter::levels {
namespace {

// Each miss shrinks the hand's error by this factor, down to a floor.
constexpr double kSteadying = 0.9;
constexpr double kSteadiest = 0.6;

}  // namespace

SimulatedPlayer::SimulatedPlayer(const PlayerView& view, const Skill& skill, Random random)
    : view_(&view), skill_(skill), random_(random), climber_(view, random.fork(0)) {}

rules::Try SimulatedPlayer::next_try() {
  for (int i = 0; i < skill_.plans_per_try; ++i) climber_.step();
  const double slip = skill_.slip * care_;
  care_ = std::max(kSteadiest, care_ * kSteadying);
  climber_.doubt_best();
  return view_->play(climber_.best().plan, [&] { return slip * random_.normal(); });
}

}  // namespace stonecutter::levels
