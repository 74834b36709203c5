#include "levels/play/simulated_player.h"

#include <algorithm>

namespace stonecutter::levels {
namespace {

// Each miss shrinks the hand's error by this factor, down to a floor.
constexpr double kSteadying = 0.9;
constexpr double kSteadiest = 0.6;

}  // namespace

Player::Player(const Challenge& challenge, const Skill& skill, Random random)
    : challenge_(&challenge), skill_(skill), random_(random), climber_(challenge, random.fork(0)) {}

rules::Try Player::next_try() {
  for (int i = 0; i < skill_.plans_per_try; ++i) climber_.step();
  const double slip = skill_.slip * care_;
  care_ = std::max(kSteadiest, care_ * kSteadying);
  climber_.doubt_best();
  return challenge_->play(climber_.best().plan, [&] { return slip * random_.normal(); });
}

}  // namespace stonecutter::levels
