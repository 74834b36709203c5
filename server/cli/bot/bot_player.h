#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/bot/solving_player.h"
#include "levels/play/simulated_player.h"
#include "service/game_parts.h"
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

  // The client must be signed in, and outlive it, and the game must have simulated players or a
  // solver. `playlist` is for MODE_PLAYLIST. In real time it takes as long as a person might.
  BotPlayer(Client& client, const service::GameParts& game, v1::Mode mode, std::string playlist,
            const levels::Skill& skill, levels::Random random, bool realtime);

  // Plays until it or a robot wins a level, or the day's run is over. Throws if a call fails.
  void win_a_level();

  // The same in a playlist, where it restarts if it must. False if it has no run left to play.
  bool win_a_playlist_level();

  // Plays the race that has begun until it is over for this player. False if the bot gave up, or
  // had no time left for a try.
  bool play_race();

  // Its whole history, newest first, without receipts.
  std::vector<v1::Run> runs();

  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] bool is_realtime() const { return realtime_; }

 private:
  // False if the level was skipped or given up.
  bool play_level();
  // What it does in place of a try after so many misses on this level, if anything.
  std::optional<rules::Command> choose_command(int misses);
  // For a level on which it has no try to make.
  [[nodiscard]] rules::Command way_out() const;
  // Whether it won the level.
  bool play_command(rules::Command command);
  void fetch_progress();
  // Whether it won; nothing if the race or the playlist's period has no time left for it.
  std::optional<bool> submit(const v1::Move& move);

  Client* client_;
  service::GameParts parts_;
  v1::Mode mode_;
  std::string playlist_;
  levels::Skill skill_;
  levels::Random random_;
  bool realtime_;
  v1::Progress progress_;
  SolvingPlayer solver_;
  Tally tally_;
  int moves_since_a_win_ = 0;
};

}  // namespace stonecutter::cli
