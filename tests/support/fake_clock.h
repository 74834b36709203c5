#pragma once

#include <atomic>

#include "service/ports/clock.h"

namespace stonecutter::test {

// Stands still at 2027-01-15T08:00:00Z until it is moved.
class FakeClock final : public service::Clock {
 public:
  static constexpr std::chrono::seconds kStart{1'800'000'000};

  [[nodiscard]] service::Time now() const override {
    return service::Time(kStart + std::chrono::milliseconds(elapsed_));
  }
  void advance(std::chrono::milliseconds time) { elapsed_ += time.count(); }

 private:
  std::atomic<std::int64_t> elapsed_ = 0;
};

}  // namespace stonecutter::test
