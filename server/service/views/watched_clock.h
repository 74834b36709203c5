#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "service/ports/clock.h"

namespace stonecutter::service {

// A clock that notices when it is set, and logs that. It tells the new time at once, but for a
// while it keeps the old in mind too, for what could not be undone if the step were a mistake. Any
// thread may call it.
class WatchedClock final : public Clock {
 public:
  explicit WatchedClock(const Clock& clock);

  [[nodiscard]] Time now() const override;
  [[nodiscard]] std::chrono::milliseconds elapsed() const override { return clock_->elapsed(); }

  // It is this late whichever of the two times is right.
  [[nodiscard]] Time earliest() const;
  // Whether only a clock that was wrong can have given this time.
  [[nodiscard]] bool is_yet_to_come(Time time) const;
  [[nodiscard]] bool has_just_stepped() const;

 private:
  using Duration = std::chrono::milliseconds;

  // One way of telling the time from the time elapsed.
  struct Setting {
    Duration offset;
    Duration since;
  };

  void note_step() const;
  // The time by the setting that has stood the test.
  [[nodiscard]] Time trusted_now() const;
  void extend_trust(Duration elapsed) const;

  const Clock* clock_;
  mutable std::atomic<Duration> offset_;  // The current setting's, for reading without the lock.
  mutable std::mutex mutex_;
  mutable Setting current_;
  mutable Setting trusted_;
};

}  // namespace stonecutter::service
