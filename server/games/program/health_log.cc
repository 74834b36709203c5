#include "games/program/health_log.h"

#include <chrono>

namespace stonecutter::program {

void HealthLog::count_failure(const Breakdown& breakdown) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  const std::scoped_lock lock(mutex_);
  ++failures_.at(static_cast<std::size_t>(breakdown.cause));
  last_failure_ = {now.time_since_epoch().count(), breakdown.cause_name(), breakdown.detail};
}

rules::ProgramHealth HealthLog::so_far() const {
  const std::scoped_lock lock(mutex_);
  rules::ProgramHealth health{
      .starts = starts_, .tries_judged = tries_judged_, .last_failure = last_failure_};
  for (std::size_t cause = 0; cause < failures_.size(); ++cause)
    health.failures.emplace_back(kCauseNames[cause], failures_[cause]);
  return health;
}

}  // namespace stonecutter::program
