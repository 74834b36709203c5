#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <string>

#include "service/support/refusal.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::store {

// Logs the cause, and gives what the caller is told instead. An outage fails every call, so the log
// gets one line a second.
inline service::Refusal report_failure(const std::exception& error) {
  using namespace std::chrono;
  static std::atomic<seconds> last_logged;
  const auto now = floor<seconds>(steady_clock::now().time_since_epoch());
  if (last_logged.exchange(now) != now)
    telemetry::log_error(std::string("the database failed: ") + error.what());
  telemetry::count_store_failure();
  return {service::Reason::kStoreUnavailable, "the database failed; send the same call again",
          seconds(1)};
}

}  // namespace stonecutter::store
