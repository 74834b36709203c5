#pragma once

#include <vector>

#include "games/shapes/rules/cut.h"
#include "games/shapes/rules/puzzle.h"

namespace stonecutter::rules::shapes {

// One try: each line is given in the frame of the piece that the one before it left.
struct Cuts {
  std::vector<Line> lines;
  Int rotation = 0;
  Int scale = kUnitScale;

  friend bool operator==(const Cuts&, const Cuts&) = default;
};

struct Verdict {
  bool won = false;
  bool perfect = false;
  Int difference = 0;
  Polygon piece;  // Centred, before rotation and scale.
};

[[nodiscard]] Check check(const Level& level, const Cuts& cuts);

// The level and the cuts must be valid.
Verdict judge(const Level& level, const Cuts& cuts);

}  // namespace stonecutter::rules::shapes
