#pragma once

#include <vector>

#include <box2d/box2d.h>

#include "games/birds/rules/flight.h"

namespace stonecutter::bench {

// The game of birds as one would write it on Box2D, to set the rules' speed against. One world
// serves every shot, and nothing is simulated that the game does not need.
class Box2dJudge final : private b2ContactListener {
 public:
  Box2dJudge();

  // Steps until the shot has won or nothing falls any more.
  std::vector<birds::Hit> hits(const birds::BirdsPuzzle& level, const birds::Shot& shot);

 private:
  void add_body(const birds::Body& body, std::size_t bird);
  // Steers the birds that fly and removes what has left. Returns whether anything still falls.
  bool prepare_step(const birds::BirdsPuzzle& level);
  void BeginContact(b2Contact* contact) override;

  b2World world_;
  rules::Int tick_ = 0;
  std::vector<birds::Hit> hits_;
};

}  // namespace stonecutter::bench
