#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "service/support/invariant.h"
#include "service/support/task.h"

namespace boost::asio {
class thread_pool;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace stonecutter::service {

// Threads for work that would hold up a network thread: reading the disk, or solving.
class WorkerPool {
 public:
  enum class Priority : std::uint8_t { kNormal, kLowest };

  // With `capacity` jobs waiting or running, another is refused as overload.
  WorkerPool(std::size_t threads, int capacity, Priority priority);
  ~WorkerPool();

  // Returns what `job` returns, or throws what it throws.
  template <typename Job>
  Task<std::invoke_result_t<Job>> run(Job job) {
    std::optional<std::invoke_result_t<Job>> result;
    co_await execute([&] { result.emplace(job()); });
    co_return value_of(std::move(result), "a job that did not throw has a result");
  }

  // Waiting or running.
  [[nodiscard]] int jobs() const { return capacity_ - free_permits_; }

 private:
  Task<> execute(std::function<void()> job);

  std::unique_ptr<boost::asio::thread_pool> threads_;
  int capacity_;
  std::atomic<int> free_permits_;
  Priority priority_;
};

}  // namespace stonecutter::service
