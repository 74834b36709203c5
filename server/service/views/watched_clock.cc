#include "service/views/watched_clock.h"

#include <algorithm>
#include <string>

#include "evidence/board_scope.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {
namespace {

// A time service slews smaller errors away.
constexpr std::chrono::seconds kSmallestStep{2};
// Long enough for a time service, or an operator who was alerted, to put a mistake right.
constexpr std::chrono::minutes kDoubtAfterStep{10};
constexpr std::chrono::seconds kMomentAfterStep{5};

bool differ(std::chrono::milliseconds a, std::chrono::milliseconds b) {
  return std::chrono::abs(a - b) >= kSmallestStep;
}

}  // namespace

WatchedClock::WatchedClock(const Clock& clock)
    : clock_(&clock),
      offset_(clock.now().time_since_epoch() - clock.elapsed()),
      current_{offset_, clock.elapsed()},
      trusted_(current_) {}

Time WatchedClock::now() const {
  const Time now = clock_->now();
  if (differ(now.time_since_epoch() - elapsed(), offset_)) note_step();
  return now;
}

Time WatchedClock::earliest() const {
  const Time told = now();
  return std::min(told, trusted_now());
}

// Replicas' clocks may differ by the settling time.
bool WatchedClock::is_yet_to_come(Time time) const {
  return time - evidence::kSettlingTime > now() && time - evidence::kSettlingTime > trusted_now();
}

bool WatchedClock::has_just_stepped() const {
  const std::scoped_lock lock(mutex_);
  return differ(current_.offset, trusted_.offset) && elapsed() - current_.since < kMomentAfterStep;
}

void WatchedClock::note_step() const {
  const std::scoped_lock lock(mutex_);
  const Duration before = elapsed();
  const Duration offset = clock_->now().time_since_epoch() - before;
  // The thread may only have been held up between its two readings.
  if (differ(before, elapsed()) || !differ(offset, current_.offset)) return;
  extend_trust(before);
  const auto step = std::chrono::round<std::chrono::seconds>(offset - current_.offset);
  telemetry::log(telemetry::Severity::kWarning, "the clock was set",
                 {{"seconds", std::to_string(step.count())}});
  telemetry::count_clock_step();
  current_ = {offset, before};
  offset_ = offset;
}

Time WatchedClock::trusted_now() const {
  const std::scoped_lock lock(mutex_);
  const Duration now = elapsed();
  extend_trust(now);
  return Time(now + trusted_.offset);
}

// A server may have been started on a clock that was ahead, so an earlier setting is also trusted
// once it has lasted as long as the old one did.
void WatchedClock::extend_trust(Duration elapsed) const {
  if (!differ(current_.offset, trusted_.offset)) return;
  Duration doubt = kDoubtAfterStep;
  if (current_.offset < trusted_.offset) doubt = std::min(doubt, current_.since - trusted_.since);
  if (elapsed - current_.since >= doubt) trusted_ = current_;
}

}  // namespace stonecutter::service
