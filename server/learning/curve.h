#pragma once

#include <array>

#include "learning/scale.h"

namespace stonecutter::learning {

// The evidence of all of a game's levels, by their rated difficulty. However often a level is
// played, it weighs no more than one.
struct CurveSums {
  // Weighted sums over levels. `x` is the rating's log-odds, and `y` how much harder it plays.
  struct Band {
    double weight = 0;
    double x = 0;
    double y = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;  // Less what luck alone would give.

    friend bool operator==(const Band&, const Band&) = default;
  };
  static constexpr std::size_t kBands = 10;

  // Adds a level, or with `times` -1 takes it out again.
  void add(int rated, const Evidence& evidence, double times);

  std::array<Band, kBands> bands{};

  friend bool operator==(const CurveSums&, const CurveSums&) = default;
};

// How hard a level of each rating is likely to be, before anyone has played it: a line, a small
// bend in each band, and the spread of levels about them. With no evidence it is the rating itself.
class Curve {
 public:
  explicit Curve(const CurveSums& sums);

  [[nodiscard]] Estimate at(int rated) const;

 private:
  double shift_ = 0;
  double tilt_ = 0;
  std::array<double, CurveSums::kBands> bends_{};
  double variance_ = 0;
};

}  // namespace stonecutter::learning
