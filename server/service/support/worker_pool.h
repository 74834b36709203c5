#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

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
    const auto result = std::make_shared<std::optional<std::invoke_result_t<Job>>>();
    co_await execute([result, job = std::move(job)] { result->emplace(job()); });
    co_return value_of(std::move(*result), "a job that did not throw has a result");
  }

  // On busy cores a job of the lowest priority may take minutes, so a shutdown does not wait for
  // it. From now on `run` throws at once. A job that has begun goes on, so it must own what it
  // uses.
  void abandon();

  // Waiting or running.
  [[nodiscard]] int jobs() const { return capacity_ - free_permits_; }

 private:
  struct Waiter {
    Resume resume;
    std::exception_ptr failure;
  };

  Task<> execute(std::function<void()> job);
  void work(const std::function<void()>& job, Waiter* waiter);

  std::unique_ptr<boost::asio::thread_pool> threads_;
  int capacity_;
  std::atomic<int> free_permits_;
  Priority priority_;
  std::mutex mutex_;
  std::set<Waiter*> waiters_;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace stonecutter::service
