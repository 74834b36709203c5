#pragma once

#include <chrono>

#include "evidence/calendar.h"

namespace stonecutter::service {

using evidence::Day;
using evidence::Time;

// The service's only source of the time of day. Any thread may call it.
class Clock {
 public:
  virtual ~Clock() = default;
  [[nodiscard]] virtual Time now() const = 0;
};

class SystemClock final : public Clock {
 public:
  [[nodiscard]] Time now() const override {
    return std::chrono::floor<Time::duration>(std::chrono::system_clock::now());
  }
};

}  // namespace stonecutter::service
