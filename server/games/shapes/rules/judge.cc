#include "games/shapes/rules/judge.h"

#include <string>
#include <utility>

#include "games/shapes/rules/grid.h"
#include "rules/math/angle.h"

namespace stonecutter::shapes {
namespace {

Check check_point(Vec point) {
  if (auto fault = check_range("x", point.x, -kMaxLineCoordinate, kMaxLineCoordinate)) return fault;
  return check_range("y", point.y, -kMaxLineCoordinate, kMaxLineCoordinate);
}

Check check_line(const Line& line) {
  if (auto fault = check_point(line.a)) return fault->within("a");
  if (auto fault = check_point(line.b)) return fault->within("b");
  if (line.a == line.b) return Fault{"", "a and b must be different points"};
  return std::nullopt;
}

}  // namespace

Check check(const ShapesPuzzle& level, const Cuts& cuts) {
  if (cuts.lines.size() > kMaxCuts) {
    return Fault{"lines", "must hold at most " + std::to_string(kMaxCuts) + " cuts, not " +
                              std::to_string(cuts.lines.size())};
  }
  for (std::size_t i = 0; i < cuts.lines.size(); ++i) {
    if (auto fault = check_line(cuts.lines[i])) return fault->within(element("lines", i));
  }
  if (!level.rotate && cuts.rotation != 0) {
    return Fault{"rotation", "must be 0: this level does not allow rotation"};
  }
  if (!level.scale && cuts.scale != kUnitScale) {
    return Fault{"scale", "must be 1000 or left out: this level does not allow scaling"};
  }
  if (auto fault = check_range("rotation", cuts.rotation, -kFullTurn, kFullTurn)) return fault;
  return check_range("scale", cuts.scale, kMinScale, kMaxScale);
}

CutsResult judge(const ShapesPuzzle& level, const Cuts& cuts) {
  Polygon piece = level.start;
  for (const Line& line : cuts.lines) {
    if (auto left = cut(piece, line)) piece = std::move(left->polygon);
  }
  const Int difference = Grid(level.goal).difference(transformed(piece, cuts.rotation, cuts.scale));
  const bool won = difference <= kWinningDifference;
  return {won, won && std::ssize(cuts.lines) <= level.par, difference, std::move(piece)};
}

}  // namespace stonecutter::shapes
