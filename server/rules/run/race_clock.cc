#include "rules/run/race_clock.h"

#include <algorithm>

namespace stonecutter::rules {

Int playing_time(const Puzzle& puzzle, const Try& attempt) {
  if (const auto* cuts = std::get_if<shapes::Cuts>(&attempt))
    return kMillisecondsPerCut * std::ssize(cuts->lines);
  birds::Flight flight(std::get<birds::Level>(puzzle), std::get<birds::Shot>(attempt));
  while (!flight.won() && !flight.landed()) flight.step();
  return flight.tick() * 1'000 / birds::kTicksPerSecond;
}

Int race_clock_after(Int clock, const Puzzle& puzzle, const Try& attempt, bool won, Int arrival) {
  clock += playing_time(puzzle, attempt);
  return won ? std::max(clock, arrival) : clock;
}

}  // namespace stonecutter::rules
