#pragma once

#include "games/shapes/rules/polygon.h"
#include "rules/game.h"

namespace stonecutter::shapes {

struct ShapesPuzzle {
  Polygon start;
  Polygon goal;
  Int par = 0;
  bool rotate = false;
  bool scale = false;

  operator Puzzle() const;  // NOLINT(google-explicit-constructor): it is one.
  friend bool operator==(const ShapesPuzzle&, const ShapesPuzzle&) = default;
};

// Brings what was given into its canonical form, or says why it is not valid.
[[nodiscard]] Check tidy(Polygon& polygon);
[[nodiscard]] Check tidy(ShapesPuzzle& level);

}  // namespace stonecutter::shapes
