#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "service/support/task.h"

namespace stonecutter::service {

// Lets tasks through one at a time, without blocking their threads. It keeps many callers from
// each doing the same slow job. Any thread may call it.
class Turnstile {
 public:
  struct Leave {
    void operator()(Turnstile* turnstile) const { turnstile->leave(); }
  };
  // The next task is let in when this goes.
  using Pass = std::unique_ptr<Turnstile, Leave>;

  Task<Pass> enter() {
    co_await suspend([this](Resume resume) {
      const std::scoped_lock lock(mutex_);
      queue_.push_back(std::move(resume));
      if (queue_.size() == 1) queue_.front()();
    });
    co_return Pass(this);
  }

 private:
  void leave() {
    const std::scoped_lock lock(mutex_);
    queue_.pop_front();
    if (!queue_.empty()) queue_.front()();
  }

  std::mutex mutex_;
  std::deque<Resume> queue_;  // The first is inside.
};

}  // namespace stonecutter::service
