#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "store/postgres/pg_connection.h"

namespace stonecutter::store::postgres {

// A thread with a connection of its own. It hears of other replicas' commits, notices when the
// database goes and comes back, and holds the leader's lock if it can. Any thread may call it.
class ChangeListener {
 public:
  // Throws if it cannot connect.
  explicit ChangeListener(const std::string& url);

  void on_change(std::function<void()> listener);

  [[nodiscard]] bool is_reachable() const { return reachable_; }
  [[nodiscard]] bool is_leader() const { return leader_; }
  // It goes up each time that the database comes back. Older connections may be dead.
  [[nodiscard]] int epoch() const { return epoch_; }

 private:
  void run(const std::stop_token& stop);
  void call_in();
  void tell();

  PgConnection connection_;
  std::atomic<bool> reachable_ = false;
  std::atomic<bool> leader_ = false;
  std::atomic<int> epoch_ = 0;
  std::mutex mutex_;
  std::function<void()> listener_;
  std::jthread thread_;
};

}  // namespace stonecutter::store::postgres
