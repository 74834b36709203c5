#include "games/birds/rules/game.h"

#include "rules/math/big_endian.h"

namespace stonecutter::birds {
namespace {

constexpr int kShotTag = 1;

constexpr Int milliseconds_of(Int ticks) { return ticks * 1'000 / kTicksPerSecond; }

class BirdsGame final : public Game {
 public:
  BirdsGame() : Game({.name = "birds", .title = "Birds", .version = 1, .format1_number = 1}) {}

  [[nodiscard]] Check tidy(Puzzle& puzzle) const override {
    return within("birds", birds::tidy(puzzle.value.as<BirdsPuzzle>()));
  }

  [[nodiscard]] Check check(const Puzzle&, const Try& attempt) const override {
    return within("shot", birds::check(attempt.as<Shot>()));
  }

  [[nodiscard]] Verdict judge(const Puzzle& puzzle, const Try& attempt,
                              bool assist) const override {
    const auto& shot = attempt.as<Shot>();
    ShotResult result = birds::judge(puzzle.value.as<BirdsPuzzle>(), shot, assist);
    return {.won = result.won,
            .milliseconds = milliseconds_of(shot.release_tick),
            .played = result.played,
            .detail = Verdict::Detail::holding(std::move(result.hits))};
  }

  void append_bytes(std::string& bytes, const Puzzle& puzzle) const override {
    const auto& birds = puzzle.value.as<BirdsPuzzle>().birds;
    append_big_endian<4>(bytes, {version(), format1_number(), std::ssize(birds)});
    for (const Bird& bird : birds)
      append_big_endian<4>(bytes, {bird.x, bird.y, bird.speed, bird.left, bird.right});
  }

  void append_bytes(std::string& bytes, const Try& attempt) const override {
    const auto& [release_tick, velocity] = attempt.as<Shot>();
    append_big_endian<4>(bytes, {kShotTag, release_tick, velocity.x, velocity.y});
  }

  // The wait for the release, and then the flight.
  [[nodiscard]] Int playing_time(const Puzzle& puzzle, const Verdict& verdict) const override {
    Flight flight(puzzle.value.as<BirdsPuzzle>(), verdict.played.as<Shot>());
    while (!flight.won() && !flight.landed()) flight.step();
    return milliseconds_of(flight.tick());
  }
};

}  // namespace

const Game& game() {
  static const auto* const only = new BirdsGame;  // It outlasts every thread.
  return *only;
}

BirdsPuzzle::operator Puzzle() const { return {&game(), Puzzle::Value::holding(*this)}; }

}  // namespace stonecutter::birds
