#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace stonecutter::net {

// How long to wait for a reader. It must keep up on average, not from moment to moment: a client
// or a proxy may take megabytes into a buffer, and show no sign of life until it has read them.
class ReadingAllowance {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ReadingAllowance(std::chrono::milliseconds patience) : patience_(patience) {}

  // Time in which there was nothing to read is not held against the reader.
  void begin_message() { read_by_ = std::max(read_by_, Clock::now()); }

  void count(std::size_t bytes) {
    read_by_ = std::min(read_by_ + time_for(bytes), Clock::now() + time_for(kLargestBuffer));
  }

  [[nodiscard]] Clock::time_point deadline() const { return read_by_ + patience_; }

 private:
  static constexpr std::size_t kBytesPerPatience = 64 << 10;
  // gRPC's clients and Linux's sockets commonly hold 4 MiB.
  static constexpr std::size_t kLargestBuffer = 6 << 20;

  [[nodiscard]] std::chrono::microseconds time_for(std::size_t bytes) const {
    return patience_ * static_cast<std::int64_t>(bytes) / std::int64_t{kBytesPerPatience};
  }

  std::chrono::microseconds patience_;
  Clock::time_point read_by_;  // When the slowest reader allowed has read all that was counted.
};

}  // namespace stonecutter::net
