#pragma once

#include <memory>
#include <optional>
#include <type_traits>

#include "service/api/authorizer.h"
#include "service/support/invariant.h"
#include "service/support/keyed_mutex.h"
#include "service/support/task.h"

namespace stonecutter::service {

// Work that takes more than a moment, done in slices on threads of its own. Addresses take turns,
// and so do the players at one address, so that small work never waits for the end of large work.
// A caller's own thread calls it.
class BulkWork {
 public:
  BulkWork();
  ~BulkWork();

  // Runs the task as one slice, which must not ask for another. Throws a Refusal instead if the
  // call has been interrupted.
  Task<> run(const Caller& caller, Task<> slice);

  template <typename T>
  Task<T> run(const Caller& caller, Task<T> slice) {
    std::optional<T> result;
    co_await run(caller, keep(std::move(slice), result));
    co_return value_of(std::move(result), "a slice that did not throw has a result");
  }

  // The same for a function.
  template <typename Job>
  Task<std::invoke_result_t<Job>> compute(const Caller& caller, Job job) {
    return run(caller, as_task(std::move(job)));
  }

 private:
  struct Threads;

  template <typename T>
  static Task<> keep(Task<T> task, std::optional<T>& result) {
    result.emplace(co_await std::move(task));
  }

  template <typename Job>
  static Task<std::invoke_result_t<Job>> as_task(Job job) {
    co_return job();
  }

  KeyedMutex by_player_;
  KeyedMutex by_source_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace stonecutter::service
