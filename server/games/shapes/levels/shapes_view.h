#pragma once

#include "games/shapes/levels/silhouette.h"
#include "games/shapes/levels/tracing.h"
#include "levels/play/player_view.h"

namespace stonecutter::shapes {

using namespace levels;

// A shapes level as a player sees it: the start, the goal and the par. A plan is an angle and an
// offset for each cut, all in the start's frame. Rotation and scale are then chosen by eye.
class ShapesView final : public PlayerView {
 public:
  // A player's view: guesses take par cuts or the spare ones too, and are only roughly in place.
  explicit ShapesView(const ShapesPuzzle& level);
  // A solver's view: guesses take exactly `cuts` cuts.
  ShapesView(ShapesPuzzle level, std::size_t cuts);

  [[nodiscard]] Plan guess(Random& random) const override;
  [[nodiscard]] double miss(const Plan& plan) const override;
  [[nodiscard]] rules::Try play(const Plan& plan, const AimNoise& hand) const override;

  struct Result {
    Cuts cuts;
    Polygon piece;
  };

  // The plan's cuts, with the rotation and scale that the eye picks, each off by so many slips.
  [[nodiscard]] Result carry_out(const Plan& plan, double rotation_slip, double scale_slip) const;

  [[nodiscard]] Plan plan_of(const Cuts& cuts) const;

 private:
  [[nodiscard]] Result make_cuts(const Plan& plan) const;

  ShapesPuzzle level_;
  Silhouette silhouette_;
  Tracing tracing_;
  double offset_unit_;
  std::size_t cuts_;
  bool rough_ = false;
};

}  // namespace stonecutter::shapes
