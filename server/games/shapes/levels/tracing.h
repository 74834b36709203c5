#pragma once

#include <vector>

#include "games/shapes/levels/outline.h"
#include "games/shapes/rules/puzzle.h"
#include "levels/random.h"

namespace stonecutter::shapes {

using namespace levels;

// Finds cuts the way a person does: spot a corner of the goal that looks like one of the start,
// imagine the goal lying there, and cut along its sides.
class Tracing {
 public:
  explicit Tracing(const ShapesPuzzle& level);

  // `count` cuts in the start's frame, the most useful first.
  [[nodiscard]] std::vector<HalfPlane> guess(std::size_t count, Random& random) const;

 private:
  // Takes a point of the goal to `turn * point + shift` in the start.
  struct Placement {
    Point turn;
    Point shift;
  };

  void add_match(const Corner& goal, const Corner& start, Point Corner::* edge);
  [[nodiscard]] Placement place_goal(Random& random) const;

  Outline start_;
  Outline goal_;
  std::vector<Corner> sides_;  // Of the goal and of its hull.
  bool rotate_;
  bool scale_;
  std::vector<Placement> matches_;
  std::vector<double> running_likeness_;
};

}  // namespace stonecutter::shapes
