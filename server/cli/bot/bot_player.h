#pragma once

#include <functional>

#include "levels/play/player.h"
#include "stonecutter/client.h"

namespace stonecutter::cli {

// A simulated player at a server, through the SDK. It sees only what any client sees.
class BotPlayer {
 public:
  struct Tally {
    int wins = 0;
    int misses = 0;
    int skips = 0;
    int robots = 0;
    int losses = 0;
  };

  // The client must be signed in, and outlive it.
  BotPlayer(Client& client, v1::Game game, v1::Mode mode, const levels::Skill& skill,
            levels::Random random);

  // Plays until it or a robot wins a level, or the day's run is over. Throws if a call fails.
  void win_a_level();

  // Its whole history, newest first, without receipts.
  std::vector<v1::Run> runs();

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  // False if the level was skipped.
  bool play_level();
  bool submit(const v1::Move& move);

  Client* client_;
  v1::Game game_;
  v1::Mode mode_;
  levels::Skill skill_;
  levels::Random random_;
  v1::Progress progress_;
  Tally tally_;
};

}  // namespace stonecutter::cli
