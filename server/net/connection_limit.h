#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "net/connection_shares.h"

namespace stonecutter::net {

// So many more are let in at the operators' port, so that probes and metrics get through a crowd.
inline constexpr std::size_t kConnectionsKeptForOperators = 16;

// The process's one limit on connections. Any thread may call it.
class ConnectionLimit {
 public:
  // Lowered, if need be, so that the database can still open its files.
  explicit ConnectionLimit(int connections, std::size_t game_programs = 0);

  // At the limit, a newcomer is let in only in place of a connection of a heavier holder.
  bool admits(const Newcomer& newcomer, bool for_operators);

  // Whether one was turned away lately. Idle connections should then make room.
  [[nodiscard]] bool is_crowded() const;

 private:
  bool find_room(const Newcomer& newcomer, bool for_operators);

  std::size_t most_;
  // The system gives out the lowest free descriptor, so one this high means that few are left.
  int first_scarce_;
  int margin_;  // How far past that a newcomer may be, while the one it displaces is closing.
  std::mutex mutex_;
  ConnectionShares shares_;
  std::atomic<std::chrono::steady_clock::time_point> crowded_until_;
};

}  // namespace stonecutter::net
