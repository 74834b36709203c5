#include <algorithm>

#include "support/dice.h"
#include "vectors/cases.h"

namespace stonecutter::shapes {
namespace {

using test::Case;
using test::Cases;
using test::Dice;

Polygon box(Int x, Int y) { return {{-x, -y}, {x, -y}, {x, y}, {-x, y}}; }
Line level_with(Int y) { return {{0, y}, {1, y}}; }

Polygon thousands(Polygon polygon) {
  for (Vec& vertex : polygon) vertex = vertex * 1'000;
  return polygon;
}

void add_edges(Cases& cases) {
  const auto add = [&](const char* name, const Polygon& start, const Polygon& goal,
                       const Cuts& cuts) {
    cases.push_back({name, ShapesPuzzle{start, goal, 1, true, true}, cuts});
  };
  // Once centred, the U's foot is at y = -13571 and the notch's point at y = -833.
  const Polygon u =
      thousands({{0, 0}, {30, 0}, {30, 30}, {20, 30}, {20, 10}, {10, 10}, {10, 30}, {0, 30}});
  const Polygon notched = thousands({{0, 0}, {40, 0}, {40, 30}, {20, 10}, {0, 30}});
  const Polygon bar = box(15'000, 5'000);
  add("across both arms", u, bar, {{level_with(6'429)}});
  add("along an inner edge", u, bar, {{level_with(-3'571)}});
  add("along an outer edge", u, bar, {{level_with(-13'571)}});
  add("through a vertex", notched, bar, {{level_with(-833)}});
  add("an even split", u, bar, {{{{0, 0}, {0, 1}}}});
  add("an even split, the line reversed", u, bar, {{{{0, 1}, {0, 0}}}});
  add("an even split through two vertices", box(9'000, 9'000), bar, {{{{0, 0}, {1, 1}}}});
  add("a hair", bar, bar, {{{{-200'000, -5'000}, {200'000, -4'998}}}});
  add("the widest line", box(50'000, 50'000), bar, {{{{-200'000, -200'000}, {200'000, 199'999}}}});
  add("halved until tiny", box(1'500, 1'500), bar, {std::vector(32, level_with(0))});
  add("far off the grid", box(50'000, 50'000), box(1'500, 1'500), {{}, 450, 4'000});
  add("partly off the grid", box(50'000, 6'400), box(4'800, 6'400), {});
  add("edges through cell centres", box(4'750, 6'350), box(4'800, 6'400), {});
  add("no cell in either", box(50'000, 1), box(50'000, 1), {});
  add("a full turn back", u, u, {{}, -3'600});
  add("a centroid on a half", {{0, 0}, {4'001, 0}, {4'001, 4'001}, {0, 4'001}}, bar, {});
  add("crossing edges", {{0, 0}, {9'000, 0}, {0, 9'000}, {9'000, 9'000}}, bar, {});
  add("a spike", {{0, 0}, {9'000, 0}, {19'000, 0}, {9'000, 0}, {0, 9'000}}, bar, {});
  add("too large", bar, box(50'001, 10), {});
  add("too small", box(1'400, 1'400), bar, {});
  add("a line of one point", bar, bar, {{Line{}}});
  add("33 cuts", bar, bar, {std::vector(33, level_with(0))});
  add("too small a scale", bar, bar, {{}, 0, 249});
  cases.push_back({"a rotation that is not allowed", ShapesPuzzle{bar, bar}, Cuts{{}, 1}});
}

// Cuts the start at random, and makes the goal of what is left. Every other line repeats the one
// before if `repeating`.
Case played(Dice& dice, const char* name, Int step, Int count, bool repeating = false) {
  while (true) {
    ShapesPuzzle level{dice.polygon(step),
                       {},
                       dice.between(1, 4),
                       dice.between(0, 1) == 1,
                       dice.between(0, 1) == 1};
    Cuts cuts{{},
              level.rotate ? dice.between(-3'600, 3'600) : 0,
              level.scale ? dice.between(250, 4'000) : 1'000};
    Polygon piece = level.start;
    Line line;
    for (Int i = 0; i < count; ++i) {
      if (!repeating || i % 2 == 0) line = dice.line_across(piece);
      cuts.lines.push_back(line);
      const Piece left = cut(piece, line).value_or(Piece{piece});
      piece = left.polygon;
      line = {line.a - left.centre, line.b - left.centre};
    }
    // Somewhat off, so that the differences fall on both sides of the threshold.
    const Int turn = cuts.rotation + dice.between(-60, 60);
    level.goal = transformed(piece, turn, cuts.scale * dice.between(93, 107) / 100);
    if (!tidy(level) && !check(level, cuts)) return {name, level, cuts};
  }
}

void untidy(Polygon& polygon, Dice& dice) {
  if (dice.between(0, 1) == 1) std::ranges::reverse(polygon);
  std::rotate(polygon.begin(), polygon.begin() + dice.between(0, 2), polygon.end());
  polygon.insert(polygon.begin() + 1, polygon[1]);
  polygon.push_back(polygon.front());
  move_origin_to(dice.point(2'000'000'000), polygon);
}

}  // namespace

Cases cases() {
  Cases cases;
  Dice dice(102);
  add_edges(cases);
  for (int i = 0; i < 400; ++i) cases.push_back(played(dice, "any cuts", 1, i % 5));
  for (int i = 0; i < 400; ++i)
    cases.push_back(played(dice, "on a coarse lattice", 5'000, 1 + (i % 3)));
  for (int i = 0; i < 100; ++i) cases.push_back(played(dice, "each cut twice", 1, 4, true));
  for (int i = 0; i < 20; ++i) cases.push_back(played(dice, "32 cuts", 1, 32, i % 2 == 0));
  for (int i = 0; i < 60; ++i) {
    auto& level =
        cases.emplace_back(played(dice, "untidy polygons", 1, 1)).puzzle.value.as<ShapesPuzzle>();
    untidy(level.start, dice);
    untidy(level.goal, dice);
  }
  for (int found = 0; found < 80;) {
    const Case near = played(dice, "at the threshold", 1, 1);
    if (judge(near.puzzle.value.as<ShapesPuzzle>(), near.attempt.as<Cuts>()).difference !=
        120 + (found % 2))
      continue;
    cases.push_back(near);
    ++found;
  }
  return cases;
}

}  // namespace stonecutter::shapes
