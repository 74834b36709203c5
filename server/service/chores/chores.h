#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <list>

#include "service/support/async_event.h"
#include "service/support/task.h"

namespace stonecutter::service {

// The work that time brings on, rather than a call. Each chore goes its own way, so that one which
// is slow or fails holds up no other.
class Chores {
 public:
  // A slice of a chore. It returns whether there is more to do at once.
  using Step = std::function<Task<bool>()>;

  // Between rounds it rests for so long. Add them all first.
  void add(const char* name, std::chrono::milliseconds rest, Step step);

  // They run on the caller's loop until `stop`, which any thread may call.
  Task<> start();
  void stop();

 private:
  struct Chore {
    const char* name;
    std::chrono::milliseconds rest;
    Step step;
    AsyncEvent stopped;
  };

  Task<> repeat(Chore& chore);

  std::list<Chore> chores_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
