#pragma once

#include <memory>
#include <span>
#include <vector>

#include "levels/play/simulated_player.h"
#include "levels/proof.h"
#include "service/catalogue/level_index.h"

namespace stonecutter::bench {

// One level of a career.
struct Visit {
  service::LevelNumber level = 0;
  int difficulty = 0;
  int levels_beaten = 0;  // In the run, when it was dealt.
  bool lost = false;      // A run was lost on it.
};

using Career = std::vector<Visit>;

// Simulated players in endless mode, under the server's own rules of the run and of dealing.
class Arcade {
 public:
  // The levels, all of one game, must outlive it.
  explicit Arcade(std::span<const levels::ProvedLevel> stock);

  // Any thread may call it.
  [[nodiscard]] Career career(const levels::Skill& skill, std::size_t length,
                              levels::Random random) const;

 private:
  std::span<const levels::ProvedLevel> stock_;
  std::vector<std::unique_ptr<levels::PlayerView>> views_;
  service::LevelIndex shelf_;
};

}  // namespace stonecutter::bench
