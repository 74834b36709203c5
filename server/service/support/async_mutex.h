#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "service/support/task.h"

namespace stonecutter::service {

// Lets tasks through one at a time, without blocking their threads. It keeps many callers from
// each doing the same slow job. Any thread may call it.
class AsyncMutex {
 public:
  struct Unlock {
    void operator()(AsyncMutex* mutex) const { mutex->unlock(); }
  };
  // The next task is let in when this goes.
  using Lock = std::unique_ptr<AsyncMutex, Unlock>;

  Task<Lock> lock() {
    co_await suspend([this](Resume resume) {
      const std::scoped_lock lock(mutex_);
      queue_.push_back(std::move(resume));
      if (queue_.size() == 1) queue_.front()();
    });
    co_return Lock(this);
  }

 private:
  void unlock() {
    const std::scoped_lock lock(mutex_);
    queue_.pop_front();
    if (!queue_.empty()) queue_.front()();
  }

  std::mutex mutex_;
  std::deque<Resume> queue_;  // The first is inside.
};

}  // namespace stonecutter::service
