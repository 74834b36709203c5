#include "games/shapes/room.h"
#include "games/shapes/rules/game.h"
#include "wire/game_codec.h"

namespace stonecutter::shapes {
namespace {

using Points = google::protobuf::RepeatedPtrField<v1::Point>;
using wire::narrow;

Vec vec_of(const v1::Point& point) { return {point.x(), point.y()}; }

Polygon polygon_of(const Points& points) {
  Polygon polygon;
  for (const v1::Point& point : points) polygon.push_back(vec_of(point));
  return polygon;
}

void write_point(Vec vec, v1::Point& point) {
  point.set_x(narrow(vec.x));
  point.set_y(narrow(vec.y));
}

void write_points(const Polygon& polygon, Points& points) {
  for (const Vec vertex : polygon) write_point(vertex, *points.Add());
}

class ShapesCodec final : public wire::GameCodec {
 public:
  ShapesCodec() : GameCodec(shapes::game(), v1::Level::kShapes, v1::Move::kCuts) {}

  [[nodiscard]] int percent_of(const v1::Outcome& win) const override {
    return win.perfect() ? 100 : kPercentOverPar;
  }

 private:
  [[nodiscard]] Puzzle read(const v1::Level& level) const override {
    const v1::ShapesLevel& own = level.shapes();
    return ShapesPuzzle{polygon_of(own.start()), polygon_of(own.goal()), own.par(), own.rotate(),
                        own.scale()};
  }

  [[nodiscard]] Try read(const v1::Move& move) const override {
    Cuts cuts{{}, move.cuts().rotation(), scale_meant(move.cuts().scale())};
    for (const v1::Line& line : move.cuts().lines())
      cuts.lines.push_back({vec_of(line.a()), vec_of(line.b())});
    return Try::holding(std::move(cuts));
  }

  void write(const Puzzle& puzzle, v1::Level& level) const override {
    const auto& [start, goal, par, rotate, scale] = puzzle.value.as<ShapesPuzzle>();
    v1::ShapesLevel& own = *level.mutable_shapes();
    write_points(start, *own.mutable_start());
    write_points(goal, *own.mutable_goal());
    own.set_par(narrow(par));
    own.set_rotate(rotate);
    own.set_scale(scale);
  }

  void write(const Try& attempt, v1::Move& move) const override {
    const auto& cuts = attempt.as<Cuts>();
    v1::Cuts& own = *move.mutable_cuts();
    for (const Line& line : cuts.lines) {
      v1::Line& added = *own.add_lines();
      write_point(line.a, *added.mutable_a());
      write_point(line.b, *added.mutable_b());
    }
    own.set_rotation(narrow(cuts.rotation));
    own.set_scale(narrow(cuts.scale));
  }

  void write(const Verdict& verdict, v1::Outcome& outcome) const override {
    const auto& result = verdict.detail.as<CutsResult>();
    outcome.set_difference(narrow(result.difference));
    outcome.set_perfect(result.perfect);
    write_points(result.piece, *outcome.mutable_piece());
  }
};

}  // namespace

const wire::GameCodec& Room::codec() {
  static const ShapesCodec only;
  return only;
}

}  // namespace stonecutter::shapes
