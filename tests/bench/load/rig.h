#pragma once

#include <chrono>
#include <deque>
#include <map>

#include <boost/asio/io_context.hpp>

#include "bench/load/caller.h"
#include "levels/random.h"
#include "stonecutter/v1/play_service.pb.h"
#include "support/process.h"

namespace stonecutter::bench {

using Stopwatch = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// A simulated player of birds, with a connection of its own.
struct Player {
  Caller caller;
  levels::Random random;
  v1::Mode mode = v1::MODE_ENDLESS;
  v1::Progress progress;
};

struct Latencies {
  std::vector<double> milliseconds;

  void add_since(Stopwatch::time_point start);
  double percentile(double share);
};

// The built server with a small catalogue and no rate limits, and one thread of load for it.
class Rig {
 public:
  explicit Rig(test::Words flags = {}, const test::Words& environment = {});

  // Runs `work(0)` to `work(count - 1)` side by side, and throws what the first to fail threw.
  void for_each(std::size_t count, const std::function<Task<>(std::size_t)>& work);
  // Signs more up. Unless they are to race, each is dealt a level.
  void add_players(std::size_t count, v1::Mode mode = v1::MODE_ENDLESS);

  // A win with the chance given, or else a miss. Returns the HTTP status. A wrong verdict throws.
  Task<int> move(Player& player, double chance_of_win = 1.0 / 3);
  // Each of the first `players` moves as soon as it is answered. Returns the moves a second.
  double flat_out(std::size_t players, Seconds time);
  // Every player moves on a schedule, `rate` a second in all. A move's latency counts from when it
  // was due. Returns how many were refused.
  std::size_t at_rate(double rate, Seconds time, Latencies& served);

  [[nodiscard]] const test::Serving& server() const { return server_; }
  [[nodiscard]] std::string data_file(const std::string& name) const {
    return folder_ / ("data/" + name);
  }
  [[nodiscard]] Caller new_caller() { return {loop_.get_executor(), server_.http}; }
  [[nodiscard]] std::deque<Player>& players() { return players_; }
  [[nodiscard]] double resident_bytes() const;

 private:
  Task<> sign_up(Player& player, std::size_t number);
  Task<> move_until(Player& player, Stopwatch::time_point end, std::size_t& moves);
  Task<> move_on_schedule(Player& player, Stopwatch::time_point first, Seconds gap,
                          Stopwatch::time_point end, Latencies& served, std::size_t& refused);

  test::TempFolder folder_;
  test::Serving server_;
  std::map<std::string, v1::Move> solutions_;
  boost::asio::io_context loop_{1};
  std::deque<Player> players_;
};

Task<> pause_until(Stopwatch::time_point time);
Task<> look(Player& player);
Stopwatch::time_point after(Stopwatch::time_point start, Seconds time);
// Of a process and all that it has started.
double cpu_seconds(pid_t process);

void measure_overload();
void measure_races();
void measure_replica();
void measure_soak();

}  // namespace stonecutter::bench
