#pragma once

#include <ostream>
#include <vector>

#include "evidence/jwt.h"
#include "service/catalogue/catalogue.h"

namespace stonecutter::bench {

// An all-time board of simulated runs, each played to its loss, on a server's default stock.
class SimulatedBoard {
 public:
  struct Play {
    const service::Level* level;
    rules::Try attempt;
  };

  struct Run {
    service::Score score;
    std::string chain;
    std::vector<Play> plays;
    std::vector<service::MoveRecord> records;
    int wins = 0;
  };

  SimulatedBoard(rules::Game game, std::size_t least_moves);

  // Best first.
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  [[nodiscard]] std::size_t levels() const { return stock_.size(); }

  // As the server would export it, had only every `stride`th run been played.
  void write(std::ostream& file, const evidence::SigningKey& key, std::size_t stride) const;

 private:
  struct Stocked {
    service::Level level;
    std::vector<rules::Try> misses;
  };

  static Stocked make_level(rules::Game game, int difficulty, levels::Random random);
  [[nodiscard]] Run play(const service::LevelIndex& shelf, levels::Random& random) const;

  evidence::BoardId board_;
  std::vector<Stocked> stock_;
  std::vector<Run> runs_;
};

}  // namespace stonecutter::bench
