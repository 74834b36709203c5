#include "bench/calibration/rival.h"

#include <algorithm>

namespace stonecutter::bench {

constexpr std::size_t kShortlist = 4;

Rival::Rival(const levels::PlayerView& view, const levels::Skill& skill, levels::Random random)
    : view_(&view),
      skill_(skill),
      random_(random),
      lean_(skill.slip * random_.uniform(-0.6, 0.6)) {}

rules::Try Rival::next_try() {
  for (int i = 0; i < skill_.plans_per_try; ++i) {
    levels::Plan plan = imagine();
    const double miss = view_->miss(plan);
    shortlist_.insert(std::ranges::lower_bound(shortlist_, miss, {}, &levels::Candidate::miss),
                      {std::move(plan), miss});
    if (shortlist_.size() > kShortlist) shortlist_.pop_back();
  }
  return view_->play(shortlist_.front().plan, [&] {
    const double size = -0.7 * skill_.slip * std::log(1 - random_.uniform());
    return lean_ + (random_.sign() * size);
  });
}

// A fresh guess, or a point on the line through two of the shortlist, blurred evenly.
levels::Plan Rival::imagine() {
  if (shortlist_.size() < kShortlist || random_.chance(0.4)) return view_->guess(random_);
  levels::Plan plan = shortlist_[random_.below(2)].plan;
  const levels::Plan& other = shortlist_[random_.below(kShortlist)].plan;
  const double pull =
      other.size() == plan.size() && random_.chance(0.3) ? random_.uniform(-0.5, 0.5) : 0;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    if (pull != 0) plan[i] = std::lerp(plan[i], other[i], pull);
    plan[i] += random_.uniform(-1.2, 1.2);
  }
  return plan;
}

}  // namespace stonecutter::bench
