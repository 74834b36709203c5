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
    const service::PlayableLevel* level;
    rules::Try attempt;
  };

  struct Run {
    service::Score score;
    std::string chain;
    std::vector<Play> plays;
    std::vector<service::MoveRecord> records;
    int wins = 0;
  };

  SimulatedBoard(const service::GameParts& game, std::size_t least_moves);

  // Best first.
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  [[nodiscard]] std::size_t levels() const { return stock_.size(); }

  // As the server would export it, had only every `stride`th run been played.
  void write(std::ostream& file, const evidence::SigningKey& key, std::size_t stride) const;

 private:
  struct Stocked {
    service::PlayableLevel level;
    std::vector<rules::Try> misses;
  };

  [[nodiscard]] Stocked make_level(int difficulty, levels::Random random) const;
  [[nodiscard]] Run play(const service::LevelIndex& index, levels::Random& random) const;

  service::GameParts game_;
  service::BoardId board_;
  std::vector<Stocked> stock_;
  std::vector<Run> runs_;
};

}  // namespace stonecutter::bench
