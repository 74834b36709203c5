#pragma once

#include <string>

#include "service/options.h"
#include "service/ports/clock.h"
#include "service/support/cache.h"

namespace stonecutter::service {

// A bucket of calls for each key. Any thread may call it.
class RateLimiter {
 public:
  // `what` completes "more than 20 ... a second".
  RateLimiter(const Clock& clock, Rate rate, std::string what);

  // Counts one call, or throws a Refusal that says how long to wait.
  void spend(const std::string& key);
  // Counts `count`, however many there have been, and returns how long to wait for their turn.
  std::chrono::microseconds queue(const std::string& key, int count);

 private:
  using Moment = std::chrono::microseconds;  // By Clock::elapsed.

  // How long until the bucket has room. It is counted if it has now, or `even_so`.
  Moment draw(const std::string& key, int count, bool even_so);

  const Clock* clock_;
  Rate rate_;
  std::string what_;
  // When each key's bucket will be full again. Forgetting a key only fills its bucket early.
  Cache<std::string, Moment> full_at_;
};

}  // namespace stonecutter::service
