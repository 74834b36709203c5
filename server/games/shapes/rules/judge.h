#pragma once

#include <vector>

#include "games/shapes/rules/cut.h"
#include "games/shapes/rules/puzzle.h"

namespace stonecutter::shapes {

// One try: each line is given in the frame of the piece that the one before it left.
struct Cuts {
  std::vector<Line> lines;
  Int rotation = 0;
  Int scale = kUnitScale;

  // NOLINTNEXTLINE(google-explicit-constructor): it is one.
  operator Try() const { return Try::holding(*this); }
  friend bool operator==(const Cuts&, const Cuts&) = default;
};

// A scale that is left out reads as 0.
constexpr Int scale_meant(Int given) { return given == 0 ? kUnitScale : given; }

struct CutsResult {
  bool won = false;
  bool perfect = false;
  Int difference = 0;
  Polygon piece;  // Centred, before rotation and scale.

  friend bool operator==(const CutsResult&, const CutsResult&) = default;
};

[[nodiscard]] Check check(const ShapesPuzzle& level, const Cuts& cuts);

// The level and the cuts must be valid.
CutsResult judge(const ShapesPuzzle& level, const Cuts& cuts);

}  // namespace stonecutter::shapes
