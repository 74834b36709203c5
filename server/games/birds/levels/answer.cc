#include "levels/answer.h"

#include "games/birds/levels/solver.h"

namespace stonecutter::birds {

// The words are those of the page's games/birds/solver.ts.
extern "C" std::int32_t birds_answer(std::int32_t* words, std::int32_t round) {
  AnswerWords io(words);
  BirdsPuzzle level;
  for (Int left = io.read(); left > 0; --left)
    level.birds.push_back({io.read(), io.read(), io.read(), io.read(), io.read()});
  if (tidy(level)) return 0;
  const auto solution = solve(level, nullptr, round, Random(static_cast<std::uint64_t>(round)));
  if (!solution) return 0;
  const auto& [release_tick, velocity] = solution->win.as<Shot>();
  io.write({release_tick, velocity.x, velocity.y});
  return io.written();
}

}  // namespace stonecutter::birds
