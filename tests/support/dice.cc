#include "support/dice.h"

#include <algorithm>

namespace stonecutter::test {

using rules::Int;
using rules::Vec;

Int Dice::between(Int lowest, Int highest) {
  state_ = (state_ * 6'364'136'223'846'793'005U) + 1'442'695'040'888'963'407U;
  return lowest + (static_cast<Int>(state_ >> 24) % (highest - lowest + 1));
}

Vec Dice::point(Int limit) { return {between(-limit, limit), between(-limit, limit)}; }

birds::BirdsPuzzle Dice::birds_level() {
  const Int count = between(2, 5);
  while (true) {
    birds::BirdsPuzzle level;
    for (Int i = 0; i < count; ++i) {
      const Int left = between(40'000, 1'400'000);
      const Int right = std::min<Int>(1'560'000, left + between(1, 600'000));
      level.birds.push_back({between(left, right), between(40'000, 860'000),
                             between(0, 4) == 0 ? 0 : between(-2'500, 2'500), left, right});
    }
    if (!birds::tidy(level)) return level;
  }
}

birds::Shot Dice::shot() {
  while (true) {
    const birds::Shot shot{between(0, birds::kLastReleaseTick), point(birds::kMaxLaunchSpeed)};
    if (!birds::check(shot)) return shot;
  }
}

birds::Shot Dice::aimed_shot(const birds::BirdsPuzzle& level) {
  while (true) {
    const Int release = between(0, birds::kLastReleaseTick);
    const Int ticks = between(20, 400);
    const auto& bird =
        level.birds[static_cast<std::size_t>(between(0, std::ssize(level.birds) - 1))];
    Vec way = birds::bird_at(bird, release + ticks).position + point(60'000) - birds::kSlingshot;
    way.y += birds::kGravity * ticks * (ticks + 1) / 2;
    const birds::Shot shot{release, round_div(way, ticks)};
    if (!birds::check(shot)) return shot;
  }
}

shapes::Polygon Dice::polygon(Int step) {
  const auto count = static_cast<std::size_t>(between(3, 24));
  while (true) {
    shapes::Polygon grown;
    for (int draws = 0; draws < 1'000 && grown.size() < count; ++draws) {
      const auto place = grown.begin() + between(0, std::ssize(grown));
      const auto added = grown.insert(place, point(25'000 / step) * step);
      if (grown.size() >= 3 && !shapes::is_simple(grown)) grown.erase(added);
    }
    if (!shapes::tidy(grown)) return grown;
  }
}

shapes::Line Dice::line_across(const shapes::Polygon& polygon) {
  const auto end = [&] {
    const Int kind = between(0, 3);
    if (kind == 0) return point(shapes::kMaxLineCoordinate);
    if (kind == 1) return point(shapes::radius(polygon) / 2);
    return polygon[static_cast<std::size_t>(between(0, std::ssize(polygon) - 1))];
  };
  while (true) {
    const shapes::Line line{end(), end()};
    if (line.a != line.b) return line;
  }
}

}  // namespace stonecutter::test
