#pragma once

#include "games/shapes/rules/polygon.h"
#include "rules/fault.h"

namespace stonecutter::rules::shapes {

struct Level {
  Polygon start;
  Polygon goal;
  Int par = 0;
  bool rotate = false;
  bool scale = false;

  friend bool operator==(const Level&, const Level&) = default;
};

// Brings what was given into its canonical form, or says why it is not valid.
[[nodiscard]] Check tidy(Polygon& polygon);
[[nodiscard]] Check tidy(Level& level);

}  // namespace stonecutter::rules::shapes
