#pragma once

#include <functional>
#include <vector>

#include "levels/random.h"
#include "rules/game.h"

namespace stonecutter::levels {

// An intended try, as pairs of numbers: an angle and a power, say, or an angle and an offset.
// They are scaled so that 1 is about what an ordinary hand slips by.
using Plan = std::vector<double>;

// Draws the next error of a hand, on the scale of a plan.
using AimNoise = std::function<double()>;

inline double steady_hand() { return 0; }

// A puzzle as someone in front of it sees it. It knows nothing of a stored solution. Solvers and
// simulated players are written against this, once for every game.
class PlayerView {
 public:
  virtual ~PlayerView() = default;

  // A first idea, from looking at the puzzle.
  [[nodiscard]] virtual Plan guess(Random& random) const = 0;

  // How far from a win the plan looks. Below 1 it may win; lower is better.
  [[nodiscard]] virtual double miss(const Plan& plan) const = 0;

  // The same if it is below `ceiling`. If not, any number that is not, which may be found sooner.
  [[nodiscard]] virtual double miss_below(const Plan& plan, double /*ceiling*/) const {
    return miss(plan);
  }

  // The legal try that comes of the plan in this hand.
  [[nodiscard]] virtual rules::Try play(const Plan& plan, const AimNoise& hand) const = 0;
};

}  // namespace stonecutter::levels
