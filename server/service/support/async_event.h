#pragma once

#include <chrono>
#include <functional>
#include <mutex>

#include "service/support/task.h"

namespace stonecutter::service {

// Wakes one waiting task. A ring while nobody waits is kept for the next wait.
class Bell {
 public:
  // Any thread may call it.
  void ring();

  // False if `longest` passed first, in real time.
  Task<bool> wait(std::chrono::milliseconds longest);

 private:
  bool answer();

  std::mutex mutex_;
  bool rung_ = false;
  std::function<void()> wake_;
};

}  // namespace stonecutter::service
