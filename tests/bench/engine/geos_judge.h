#pragma once

#include "games/shapes/rules/judge.h"

namespace stonecutter::bench {

struct GeosVerdict {
  double piece_area = 0;  // Before rotation and scale.
  double difference = 0;  // The area in just one of the piece and the goal, over that in either.
};

// A try judged as a server built on GEOS would: each cut keeps the largest piece and centres it,
// and the last is turned, scaled and overlapped with the goal.
GeosVerdict judge_with_geos(const shapes::ShapesPuzzle& level, const shapes::Cuts& cuts);

}  // namespace stonecutter::bench
