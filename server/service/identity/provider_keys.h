#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include "evidence/jwt.h"
#include "service/options.h"
#include "service/ports/clock.h"
#include "service/support/async_mutex.h"
#include "service/support/worker_pool.h"

namespace stonecutter::service {

// The identity provider's public keys, as they were last read. A read that fails leaves the last
// good ones in use. Any thread may call it.
class ProviderKeys {
 public:
  using Keys = std::shared_ptr<const evidence::KeySet>;

  ProviderKeys(KeySource source, const Clock& clock);

  // Null until a read has worked.
  [[nodiscard]] Keys current() const;
  // For a token that names none of `known`. They are read again, unless that was done just now.
  Task<Keys> newer_than(Keys known);

  // A chore.
  Task<bool> read_if_due();
  void stop();

 private:
  using Elapsed = std::chrono::milliseconds;

  Task<> read();
  void note_success(const KeySource::Copy& copy);
  void note_failure(const std::string& cause);

  KeySource source_;
  const Clock* clock_;
  mutable std::mutex mutex_;
  Keys keys_;

  AsyncMutex one_read_at_a_time_;  // It guards the next five too.
  std::string jwks_;
  std::string failure_;  // Of the last read.
  Elapsed due_ = Elapsed::min();
  Elapsed end_of_rest_ = Elapsed::min();
  Elapsed retry_delay_{};

  std::stop_source stop_;
  WorkerPool reader_{1, 1, WorkerPool::Priority::kNormal};
};

}  // namespace stonecutter::service
