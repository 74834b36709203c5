#pragma once

#include <atomic>

#include "service/ports/clock.h"

namespace stonecutter::test {

// Stands still at 2027-01-15T08:00:00Z until it is moved.
class FakeClock final : public service::Clock {
 public:
  static constexpr std::chrono::seconds kStart{1'800'000'000};

  [[nodiscard]] service::Time now() const override {
    return service::Time(kStart + elapsed() + std::chrono::milliseconds(offset_));
  }
  [[nodiscard]] std::chrono::milliseconds elapsed() const override {
    return std::chrono::milliseconds(elapsed_);
  }
  // Time passes.
  void advance(std::chrono::milliseconds time) { elapsed_ += time.count(); }
  // The clock is set, forwards or back, and no time passes.
  void step(std::chrono::milliseconds by) { offset_ += by.count(); }

 private:
  std::atomic<std::int64_t> elapsed_ = 0;
  std::atomic<std::int64_t> offset_ = 0;
};

}  // namespace stonecutter::test
