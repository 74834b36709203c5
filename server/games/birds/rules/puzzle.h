#pragma once

#include <vector>

#include "games/birds/rules/constants.h"
#include "rules/game.h"

namespace stonecutter::birds {

struct Bird {
  Int x = 0;
  Int y = 0;
  Int speed = 0;
  Int left = 0;
  Int right = 0;

  friend bool operator==(const Bird&, const Bird&) = default;
};

struct BirdsPuzzle {
  std::vector<Bird> birds;

  operator Puzzle() const;  // NOLINT(google-explicit-constructor): it is one.
  friend bool operator==(const BirdsPuzzle&, const BirdsPuzzle&) = default;
};

struct Motion {
  Vec position;
  Vec velocity;
};

// Where a valid bird that has not been hit is at `tick`.
constexpr Motion bird_at(const Bird& bird, Int tick) {
  if (bird.speed == 0) return {{bird.x, bird.y}, {}};
  // There and back is one lap, which starts at the left bound.
  const Int width = bird.right - bird.left;
  const Int pace = magnitude(bird.speed);
  const Int start = bird.speed > 0 ? bird.x - bird.left : width + (bird.right - bird.x);
  const Int along = (start + (pace * tick)) % (2 * width);
  if (along < width) return {{bird.left + along, bird.y}, {pace, 0}};
  return {{bird.right - (along - width), bird.y}, {-pace, 0}};
}

// Brings a level as given into its canonical form, or says why it is not valid.
[[nodiscard]] Check tidy(BirdsPuzzle& level);

}  // namespace stonecutter::birds
