#pragma once

#include <chrono>

#include "evidence/calendar.h"

namespace stonecutter::service {

using evidence::Day;
using evidence::Time;

// The service's only source of the time. Any thread may call it.
class Clock {
 public:
  virtual ~Clock() = default;
  // It may be set to any other time, at any moment.
  [[nodiscard]] virtual Time now() const = 0;
  // From some fixed moment. Setting the time does not change it.
  [[nodiscard]] virtual std::chrono::milliseconds elapsed() const = 0;
};

class SystemClock final : public Clock {
 public:
  [[nodiscard]] Time now() const override {
    return std::chrono::floor<Time::duration>(std::chrono::system_clock::now());
  }
  [[nodiscard]] std::chrono::milliseconds elapsed() const override {
    return std::chrono::floor<std::chrono::milliseconds>(
        std::chrono::steady_clock::now().time_since_epoch());
  }
};

}  // namespace stonecutter::service
