#pragma once

#include "bench/calibration/statistics.h"
#include "bench/learning/memory.h"
#include "levels/random.h"
#include "service/catalogue/level_index.h"

namespace stonecutter::bench {

// Simulated players in an adaptive playlist. Their skills and the levels' true difficulties are
// numbers that the learner is not told, and the rating agrees with the truth at only 0.5.
class Crowd {
 public:
  static constexpr double kWinChance = 0.6;
  static constexpr int kLevelsToSettle = 20;

  enum class Game : std::uint8_t {
    kWinOrMiss,
    // As in gridlock: a level is skipped, or won in some number of slides over par.
    kWinOrSkip
  };
  enum class Conduct : std::uint8_t { kHonest, kWinsAll, kLosesAll, kLosesMost };

  struct Setup {
    std::size_t levels = 2'000;
    std::size_t players = 1'000;
    Game game = Game::kWinOrMiss;
    Conduct of_a_tenth = Conduct::kHonest;
    // The playlist is ranked, and fair play judges its results.
    bool judged = false;
    std::uint64_t seed = 1;
  };

  explicit Crowd(const Setup& setup);

  // Players take turns at random, until there have been so many more plays for each level.
  void play(std::size_t plays_a_level);

  // Spearman's, of the truth with the rated and with the learned difficulty.
  [[nodiscard]] double rated_agreement() const;
  [[nodiscard]] double learned_agreement() const;
  // The standard deviation of the learned log-odds, over that of the true ones.
  [[nodiscard]] double spread() const;
  // Of first tries after kLevelsToSettle, by the weakest third of players (0) to the strongest (2).
  [[nodiscard]] double win_share(std::size_t third) const;
  [[nodiscard]] std::size_t flagged() const;

 private:
  struct Player {
    double skill = 0;
    Conduct conduct = Conduct::kHonest;
    Memory::Player known;
    std::vector<service::LevelNumber> recent;
    Values settled_wins;
  };

  void index_levels();
  void play_level(Player& player);
  learning::Move move_of(const Player& player, std::size_t level);

  Setup setup_;
  levels::Random random_;
  Values truth_;
  Memory memory_;
  service::LevelIndex index_;
  std::vector<Player> players_;  // Weakest first.
};

}  // namespace stonecutter::bench
