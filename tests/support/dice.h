#pragma once

#include <cstdint>

#include "games/birds/rules/game.h"
#include "games/shapes/rules/game.h"

namespace stonecutter::test {

// Seeded random cases for the rules. It uses integers alone, so that a seed gives the same cases
// with every compiler and standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  rules::Int between(rules::Int lowest, rules::Int highest);
  rules::Vec point(rules::Int limit);

  birds::BirdsPuzzle birds_level();
  birds::Shot shot();
  // A shot through where one of the birds will be, so that it usually hits something.
  birds::Shot aimed_shot(const birds::BirdsPuzzle& level);

  // A tidy polygon of any simple form, spirals and combs included. Before centring, its vertices
  // are multiples of `step`: a coarse step makes cuts through vertices and along edges common.
  shapes::Polygon polygon(rules::Int step = 1);
  shapes::Line line_across(const shapes::Polygon& polygon);

 private:
  std::uint64_t state_;
};

}  // namespace stonecutter::test
