#pragma once

#include <atomic>
#include <string>

#include "service/api/authorizer.h"
#include "service/support/cache.h"

namespace stonecutter::service {

// Keeps those who make a game's program fail away from everyone else. Each failure is held against
// its player and its address for a while, in that game alone. Any thread may call it.
class FailureGuard {
 public:
  struct Sender {
    GameNumber game;
    const Caller& caller;
    // Has moved before. Many honest players can share an address with an attacker, and such a one
    // is the last to be refused for it.
    bool established = false;
  };

  explicit FailureGuard(const Clock& clock);

  // Whether the sender's try should be judged apart. Throws a Refusal if it may not be judged.
  [[nodiscard]] bool admit(const Sender& sender);
  void count_failure(const Sender& sender);

 private:
  // How long until the key's failures are all forgiven.
  Time::duration debt_of(const std::string& key, Time now);
  void add_debt(const std::string& key, Time::duration more, Time now);

  const Clock* clock_;
  // These go by the time elapsed, so that setting the clock neither forgives nor punishes.
  Cache<std::string, Time> forgiven_at_;
  std::atomic<Time> all_forgiven_at_;
};

}  // namespace stonecutter::service
