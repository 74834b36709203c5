#include "levels/answer.h"

#include "games/shapes/levels/solver.h"

namespace stonecutter::shapes {

// The words are those of the page's games/shapes/solver.ts.
extern "C" std::int32_t shapes_answer(std::int32_t* words, std::int32_t round) {
  AnswerWords io(words);
  ShapesPuzzle level{.rotate = io.read() != 0, .scale = io.read() != 0};
  for (Polygon* polygon : {&level.start, &level.goal}) {
    for (Int left = io.read(); left > 0; --left) polygon->push_back({io.read(), io.read()});
  }
  if (tidy(level)) return 0;
  const auto solution = solve(level, nullptr, round, Random(static_cast<std::uint64_t>(round)));
  if (!solution) return 0;
  const auto& [lines, rotation, scale] = solution->win.as<Cuts>();
  io.write({rotation, scale});
  for (const auto& [a, b] : lines) io.write({a.x, a.y, b.x, b.y});
  return io.written();
}

}  // namespace stonecutter::shapes
