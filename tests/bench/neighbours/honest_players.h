#pragma once

#include "bench/load/rig.h"

namespace stonecutter::bench {

// A board that nobody has played on.
inline constexpr const char* kEmptyPastBoard = "birds.weekly.2020-W10";

struct HonestFigures {
  double p99 = 0;  // In milliseconds, of the calls that were served.
  std::size_t refused = 0;
};

// Simulated players, each on an address of their own and well within every limit.
class HonestPlayers {
 public:
  static constexpr std::size_t kCount = 40;
  static constexpr double kCallsASecond = 400;

  // They sign up, and play for a moment so that the server is warm.
  explicit HonestPlayers(const Rig& rig);

  // They move, sign in, list their runs and read boards, on a schedule.
  HonestFigures play(Seconds time);

 private:
  Task<bool> step(std::size_t index);
  Task<bool> make_call(Player& player, Caller& caller);

  Load load_;
  Load::Callers callers_;
  std::vector<Player> players_;
  levels::Random random_{1};
};

}  // namespace stonecutter::bench
