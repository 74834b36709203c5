#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <boost/asio/any_io_executor.hpp>

#include "service/support/task.h"

namespace stonecutter::net {

using Executor = boost::asio::any_io_executor;

using service::spawn;

// Runs a task on `loop` and waits for it. What it throws is thrown here.
void run_and_wait(const Executor& loop, service::Task<> task);

// The network's threads, each with a loop of its own. A connection or a task stays on one loop, so
// what only it touches needs no lock.
class EventLoops {
 public:
  // 0 for one a core, up to eight.
  explicit EventLoops(unsigned threads);
  ~EventLoops();

  // The loops in turn. Any thread may call it.
  Executor next();
  [[nodiscard]] std::size_t size() const { return loops_.size(); }

  // Returns once every task has finished.
  void join();

 private:
  struct Loop;

  std::vector<std::unique_ptr<Loop>> loops_;
  std::atomic<std::size_t> turn_ = 0;
};

}  // namespace stonecutter::net
