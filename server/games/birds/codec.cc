#include "games/birds/room.h"
#include "games/birds/rules/game.h"
#include "wire/game_codec.h"

namespace stonecutter::birds {
namespace {

using wire::narrow;

class BirdsCodec final : public wire::GameCodec {
 public:
  BirdsCodec() : GameCodec(birds::game(), v1::Level::kBirds, v1::Move::kShot) {}

 private:
  [[nodiscard]] Puzzle read(const v1::Level& level) const override {
    BirdsPuzzle puzzle;
    for (const v1::Bird& bird : level.birds().birds())
      puzzle.birds.push_back({bird.x(), bird.y(), bird.speed(), bird.left(), bird.right()});
    return puzzle;
  }

  [[nodiscard]] Try read(const v1::Move& move) const override {
    return Shot{move.shot().release_tick(), {move.shot().vx(), move.shot().vy()}};
  }

  void write(const Puzzle& puzzle, v1::Level& level) const override {
    v1::BirdsLevel& message = *level.mutable_birds();
    for (const Bird& bird : puzzle.value.as<BirdsPuzzle>().birds) {
      v1::Bird& own = *message.add_birds();
      own.set_x(narrow(bird.x));
      own.set_y(narrow(bird.y));
      own.set_speed(narrow(bird.speed));
      own.set_left(narrow(bird.left));
      own.set_right(narrow(bird.right));
    }
  }

  void write(const Try& attempt, v1::Move& move) const override {
    const auto& [release_tick, velocity] = attempt.as<Shot>();
    v1::Shot& own = *move.mutable_shot();
    own.set_release_tick(narrow(release_tick));
    own.set_vx(narrow(velocity.x));
    own.set_vy(narrow(velocity.y));
  }

  void write(const Verdict& verdict, v1::Outcome& outcome) const override {
    for (const Hit& hit : verdict.detail.as<Hits>()) {
      v1::Hit& added = *outcome.add_hits();
      added.set_bird(narrow(hit.bird));
      added.set_tick(narrow(hit.tick));
    }
  }
};

}  // namespace

const wire::GameCodec& Room::codec() {
  static const BirdsCodec only;
  return only;
}

}  // namespace stonecutter::birds
