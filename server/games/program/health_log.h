#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "games/program/host/breakdown.h"
#include "rules/program_health.h"

namespace stonecutter::program {

// What has become of a program's processes. Any thread may call it.
class HealthLog {
 public:
  void count_start() { ++starts_; }
  void count_verdict() { tries_judged_.fetch_add(1, std::memory_order_relaxed); }
  // It must be one that ended a process.
  void count_failure(const Breakdown& breakdown);

  // All but what only the pools know.
  [[nodiscard]] rules::ProgramHealth so_far() const;

 private:
  std::atomic<int> starts_ = 0;
  std::atomic<rules::Int> tries_judged_ = 0;

  mutable std::mutex mutex_;
  std::array<int, kCauseNames.size()> failures_{};
  std::optional<rules::ProgramHealth::Failure> last_failure_;
};

}  // namespace stonecutter::program
