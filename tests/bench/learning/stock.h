#pragma once

#include <map>
#include <vector>

#include "levels/level_tools.h"
#include "service/catalogue/level_index.h"

namespace stonecutter::bench {

// Who is at the controls. The first three are of the rating's model, and the next two of others.
enum class Hand : std::uint8_t {
  kNovice,
  kAverage,
  kExpert,
  kRivalExpert,
  kStrangerExpert,
  kSolver,
  kNudgedSolver
};

// How one player fares on a level, if they go on trying.
struct Encounter {
  int misses = 0;  // Before the win, or kNeverWins.
  int percent = 100;

  static constexpr int kNeverWins = 1'000;
};

// Real levels of a game, and how each hand fares on them under the game's rules. To play millions
// of levels would take hours, so each is played a few dozen times, and careers draw from those.
class Stock {
 public:
  // Each level stands for so many, which makes about a server's stock.
  static constexpr std::size_t kCopies = 5;

  explicit Stock(const levels::LevelTools& tools);

  [[nodiscard]] const levels::LevelTools& tools() const { return *tools_; }
  [[nodiscard]] std::size_t size() const { return kCopies * levels_.size(); }
  [[nodiscard]] int rated(std::size_t level) const { return levels_[level / kCopies].rated; }
  [[nodiscard]] const service::LevelIndex& index() const { return index_; }
  [[nodiscard]] Encounter draw(std::size_t level, Hand hand, bool assist,
                               levels::Random& random) const;

 private:
  struct Level {
    int rated = 0;
    std::map<std::pair<Hand, bool>, std::vector<Encounter>> encounters;
  };

  const levels::LevelTools* tools_;
  std::vector<Level> levels_;
  service::LevelIndex index_;
};

}  // namespace stonecutter::bench
