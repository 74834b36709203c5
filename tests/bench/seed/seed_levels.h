#pragma once

#include <map>
#include <vector>

#include "bench/load/crib.h"
#include "levels/random.h"
#include "rules/run/window.h"

namespace stonecutter::bench {

// A move and its outcome, as they are stored. The outcome has no points yet.
struct StoredMove {
  std::string move;
  std::string outcome;
  int percent = 100;
};

struct SeedLevel {
  int number = 0;
  const v1::Level* message = nullptr;
  // Empty until it is first dealt.
  StoredMove win;
  StoredMove miss;
};

// A crib's levels, to be dealt to seeded players. Each is judged once, however often it is played.
class SeedLevels {
 public:
  explicit SeedLevels(const Crib& crib);

  // Sets so many aside in each game and each band that races use, and returns their numbers.
  std::vector<int> reserve(int per_band);
  // It lasts until the next are reserved.
  const SeedLevel& deal(v1::Game game, rules::Window window);

 private:
  void judge(SeedLevel& level) const;

  const Crib* crib_;
  std::map<v1::Game, std::vector<SeedLevel>> easiest_first_;
  levels::Random random_{1};
};

}  // namespace stonecutter::bench
