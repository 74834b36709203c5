#pragma once

#include "bench/load/caller.h"
#include "bench/load/crib.h"
#include "levels/random.h"
#include "stonecutter/v1/play_service.pb.h"

namespace stonecutter::bench {

// The device secret of the simulated player of that number.
std::string secret_of(std::size_t number);

// The one that is played in MODE_PLAYLIST.
inline constexpr const char* kPlayedPlaylist = "simulated";

// A simulated player who looks the answers up, and checks each verdict. It must not be given two
// calls to make at once.
class Player {
 public:
  Player(const Crib& crib, std::size_t number, v1::Game game, v1::Mode mode)
      : crib_(&crib), number_(number), random_(number), game_(game), mode_(mode) {}

  // These three are not for JSON. Signing up is signing in and, in endless play, looking.
  Task<> sign_up(Caller& caller);
  Task<> sign_in(Caller& caller);
  Task<> look(Caller& caller);

  // A win with the chance given, or else a miss, or a restart once a playlist's run has ended.
  // False if it was refused for load.
  Task<bool> move(Caller& caller, double chance_of_win = 1.0 / 3);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const std::string& token() const { return token_; }
  [[nodiscard]] v1::Game game() const { return game_; }
  [[nodiscard]] bool has_won() const { return has_won_; }
  // The error of the last move that was refused for load.
  [[nodiscard]] const std::string& last_refusal() const { return last_refusal_; }
  // Whether a run goes on, as the last reply had it.
  [[nodiscard]] bool is_in_run() const { return is_in_run_; }

 private:
  [[nodiscard]] std::string request_for(const ReadyMove& move, Protocol protocol) const;

  const Crib* crib_;
  std::size_t number_;
  levels::Random random_;
  v1::Game game_;
  v1::Mode mode_;
  std::string id_;
  std::string token_;
  std::string last_refusal_;
  int turn_ = 0;
  const Crib::Answers* answers_ = nullptr;
  bool has_won_ = false;
  bool is_in_run_ = false;
  bool reply_lost_ = false;
};

}  // namespace stonecutter::bench
