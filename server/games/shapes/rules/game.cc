#include "games/shapes/rules/game.h"

#include "rules/math/big_endian.h"

namespace stonecutter::shapes {
namespace {

constexpr int kCutsTag = 2;
constexpr Int kMillisecondsPerCut = 500;

class ShapesGame final : public Game {
 public:
  ShapesGame() : Game({.name = "shapes", .title = "Shapes", .version = 1, .format1_number = 2}) {}

  [[nodiscard]] Check tidy(Puzzle& puzzle) const override {
    return within("shapes", shapes::tidy(puzzle.value.as<ShapesPuzzle>()));
  }

  [[nodiscard]] Check check(const Puzzle& puzzle, const Try& attempt) const override {
    return within("cuts", shapes::check(puzzle.value.as<ShapesPuzzle>(), attempt.as<Cuts>()));
  }

  [[nodiscard]] Verdict judge(const Puzzle& puzzle, const Try& attempt, bool) const override {
    const auto& cuts = attempt.as<Cuts>();
    CutsResult result = shapes::judge(puzzle.value.as<ShapesPuzzle>(), cuts);
    return {.won = result.won,
            .percent = result.won && !result.perfect ? kPercentOverPar : 100,
            .milliseconds = kMillisecondsPerCut * std::ssize(cuts.lines),
            .played = attempt,
            .detail = Verdict::Detail::holding(std::move(result))};
  }

  void append_bytes(std::string& bytes, const Puzzle& puzzle) const override {
    const auto& own = puzzle.value.as<ShapesPuzzle>();
    append_big_endian<4>(bytes,
                         {version(), format1_number(), own.rotate ? 1 : 0, own.scale ? 1 : 0});
    for (const Polygon* polygon : {&own.start, &own.goal}) {
      append_big_endian<4>(bytes, {std::ssize(*polygon)});
      for (const Vec vertex : *polygon) append_big_endian<4>(bytes, {vertex.x, vertex.y});
    }
  }

  void append_bytes(std::string& bytes, const Try& attempt) const override {
    const auto& cuts = attempt.as<Cuts>();
    append_big_endian<4>(bytes, {kCutsTag, cuts.rotation, cuts.scale, std::ssize(cuts.lines)});
    for (const auto& [a, b] : cuts.lines) append_big_endian<4>(bytes, {a.x, a.y, b.x, b.y});
  }

  [[nodiscard]] Check check_in_run(const Puzzle& puzzle, const Try& attempt) const override {
    const Int budget = par(puzzle) + kCutsOverPar;
    const Int made = std::ssize(attempt.as<Cuts>().lines);
    if (made <= budget) return std::nullopt;
    return Fault{"cuts.lines", "must hold at most " + std::to_string(budget) +
                                   " cuts on this level (par + 2), not " + std::to_string(made)};
  }

  [[nodiscard]] Int par(const Puzzle& puzzle) const override {
    return puzzle.value.as<ShapesPuzzle>().par;
  }
};

}  // namespace

const Game& game() {
  static const auto* const only = new ShapesGame;  // It outlasts every thread.
  return *only;
}

ShapesPuzzle::operator Puzzle() const { return {&game(), Puzzle::Value::holding(*this)}; }

}  // namespace stonecutter::shapes
