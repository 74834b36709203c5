#pragma once

#include <chrono>
#include <functional>
#include <mutex>

#include "service/support/task.h"

namespace stonecutter::service {

// Wakes one waiting task. A notice while nobody waits is kept for the next wait.
class AsyncEvent {
 public:
  // Any thread may call it.
  void notify();

  // False if `longest` passed first, in real time.
  Task<bool> wait(std::chrono::milliseconds longest);

 private:
  bool take_notice();

  std::mutex mutex_;
  bool notified_ = false;
  std::function<void()> wake_;
};

}  // namespace stonecutter::service
