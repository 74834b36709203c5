#pragma once

#include <optional>

#include "bench/load/load.h"
#include "bench/load/player.h"
#include "support/process.h"

namespace stonecutter::bench {

inline constexpr std::size_t kConnections = 64;
// For the figures of speed.
inline constexpr std::size_t kPlayers = 10'000;
inline constexpr int kHistory = 15;
inline constexpr Seconds kTrial{2};

class Seeder;

struct Setup {
  std::size_t players = 0;
  v1::Mode mode = v1::MODE_ENDLESS;  // Racers all play the first game.
  // The players are shared out among them. GAME_CUSTOM is gridlock.
  std::vector<v1::Game> games{v1::GAME_BIRDS, v1::GAME_SHAPES};
  std::size_t levels_per_game = 4'400;
  std::string database;  // PostgreSQL's URL, or empty for SQLite.
  test::Words environment;
  std::string release;  // A program to run on a SQLite file of 1.0.0's, instead of this build's.
  std::function<void(Seeder&)> seed;  // Adds to the SQLite database before the server first starts.
  bool rate_limit = false;
  test::Words flags;  // For every start.
};

// With ten times the players and the levels.
Setup ten_times(Setup setup);

// The built server with no generator, a catalogue, and players signed up.
class Rig : public Load {
 public:
  explicit Rig(Setup setup);

  void stop();
  // On the same data.
  void restart(const test::Words& flags = {"--generator", "off"});
  // A server that has had its turn must not spend another's on what it has put off.
  void freeze() const;
  void thaw() const;
  // From now on the server runs only during the trial.
  [[nodiscard]] Trial alone(Trial trial) const;

  [[nodiscard]] Callers callers(Protocol protocol, std::size_t count = kConnections);
  // A Step: a move by any one of the connection's share of the players.
  [[nodiscard]] Step moves();
  // Gives every player a history.
  void play(int moves_each);
  // On SQLite: how many moves the learner has yet to see. A build with no learner has none.
  [[nodiscard]] double moves_unlearned() const;
  // Until then it takes a share of the cores, whatever is being measured.
  void wait_for_learner();
  void for_each_player(const std::function<Task<>(Player&, Caller&)>& work);

  [[nodiscard]] const test::Serving& server() const { return server_.value(); }
  [[nodiscard]] std::string data_file(const std::string& name) const {
    return folder_ / ("data/" + name);
  }
  [[nodiscard]] std::vector<Player>& players() { return players_; }
  [[nodiscard]] const Crib& crib() const { return crib_; }
  [[nodiscard]] std::string admin_token() const;
  [[nodiscard]] double resident_bytes() const { return memory_figure("VmRSS:"); }
  // The most that has been resident since the peak was last forgotten.
  [[nodiscard]] double peak_bytes() const { return memory_figure("VmHWM:"); }
  void forget_peak() const;

 private:
  [[nodiscard]] double memory_figure(std::string_view label) const;

  Setup setup_;

  Crib crib_;
  test::TempFolder folder_;
  std::optional<test::Serving> server_;
  std::vector<Player> players_;
  levels::Random random_{1};
};

// Of a process and all that it has started.
double cpu_seconds(pid_t process);

void measure_growth();
void measure_learner();
// These three take the names of rows, or none for all. The program is empty for this build's.
void measure_against(const test::Words& rows, const std::string& program);
void measure_methods(const test::Words& rows, const std::string& program);
void measure_neighbours(const test::Words& rows, const std::string& program);
void measure_overload();
void measure_playlist_boards();
void measure_playlist_moves();
void measure_programs();
void measure_races();
void measure_replica();
void measure_retention();
void measure_serving();
void measure_soak();

}  // namespace stonecutter::bench
