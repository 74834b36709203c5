#pragma once

#include <cmath>

#include "levels/play/simulated_player.h"

namespace stonecutter::bench {

// A third model of a player, to which no constant was fitted. It spends half its thought on fresh
// guesses, and half on moving one number of its plan at a time. Its hand errs evenly, and is
// steadier on some levels than on others.
class Stranger {
 public:
  Stranger(const levels::PlayerView& view, const levels::Skill& skill, levels::Random random)
      : view_(&view),
        plans_per_try_(skill.plans_per_try),
        random_(random),
        reach_(std::sqrt(3) * skill.slip * random_.log_uniform(0.6, 1.6)) {}

  rules::Try next_try() {
    for (int i = 0; i < plans_per_try_; ++i) {
      levels::Plan plan = best_.plan;
      if (2 * i < plans_per_try_ || plan.empty()) {
        plan = view_->guess(random_);
      } else {
        plan[random_.below(plan.size())] += random_.uniform(-2, 2);
      }
      if (const double miss = view_->miss(plan); miss < best_.miss) best_ = {std::move(plan), miss};
    }
    return view_->play(best_.plan, [&] { return random_.uniform(-reach_, reach_); });
  }

 private:
  const levels::PlayerView* view_;
  int plans_per_try_;
  levels::Random random_;
  double reach_;
  levels::Candidate best_;
};

}  // namespace stonecutter::bench
