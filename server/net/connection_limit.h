#pragma once

#include <atomic>
#include <chrono>

namespace stonecutter::net {

// The process's one limit on connections. The system gives out the lowest free descriptor, so a
// new one's number says how many are open. That counts gRPC's connections too, whose closing is
// not reported. Any thread may call it.
class ConnectionLimit {
 public:
  // Lowered, if need be, so that the database can still open its files.
  explicit ConnectionLimit(int connections, std::size_t game_programs = 0);

  // A few more are let in for operators, so that probes and metrics get through a crowd.
  bool admits(int descriptor, bool for_operators);

  // Whether one was turned away lately. Idle connections should then make room.
  [[nodiscard]] bool is_crowded() const;

 private:
  int first_refused_;
  int first_refused_to_operators_;
  std::atomic<std::chrono::steady_clock::time_point> crowded_until_;
};

}  // namespace stonecutter::net
