#pragma once

#include <map>
#include <vector>

#include "learning/learner.h"

namespace stonecutter::bench {

// What the learner keeps of one game, in memory instead of a store.
struct Memory {
  struct Level {
    int rated = 0;
    learning::LevelState state;
  };
  struct Player {
    learning::PlayerState state;
    std::map<std::size_t, learning::Meeting> meetings;
    bool trusted = true;
  };

  learning::Subjects subjects(Player& player, std::size_t level) {
    return {game, levels.at(level).state, player.state, player.meetings[level], player.trusted};
  }

  // Whatever the move says of the level's rating is replaced.
  void learn(Player& player, std::size_t level, learning::Move move) {
    move.rated = levels.at(level).rated;
    learning::learn(move, subjects(player, level));
  }

  void set_trusted(Player& player, bool trusted) {
    player.trusted = trusted;
    for (const auto& [level, meeting] : player.meetings)
      learning::review(levels[level].rated, subjects(player, level));
  }

  [[nodiscard]] learning::Estimate estimate(std::size_t level) const {
    return learning::estimate_of(levels.at(level).state, levels[level].rated,
                                 learning::Curve(game.curve));
  }

  learning::GameState game;
  std::vector<Level> levels;
  learning::Histogram scores;  // Of one mode.
};

}  // namespace stonecutter::bench
