#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <mutex>
#include <utility>

#include "service/support/keyed_mutex.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

// Runs one attempt at a time for each key. Those who waited for one that was refused share its
// refusal, so that a slow failure is not repeated for each of them. Any thread may call it.
class AttemptQueue {
 public:
  template <typename T>
  Task<T> run(std::uint64_t key, Task<T> attempt) {
    const int before = refusals_of(key).count;
    const auto turn = co_await turns_.lock(key);
    if (const Refusals since = refusals_of(key); since.count != before)
      std::rethrow_exception(since.last);
    try {
      co_return co_await std::move(attempt);
    } catch (const Refusal&) {
      const std::scoped_lock lock(mutex_);
      refusals_[key] = {before + 1, std::current_exception()};
      throw;
    }
  }

 private:
  struct Refusals {
    int count = 0;
    std::exception_ptr last;
  };

  Refusals refusals_of(std::uint64_t key) {
    const std::scoped_lock lock(mutex_);
    return refusals_[key];
  }

  KeyedMutex turns_;
  std::mutex mutex_;
  std::map<std::uint64_t, Refusals> refusals_;  // A key is never forgotten, so they must be few.
};

}  // namespace stonecutter::service
