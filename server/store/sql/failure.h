#pragma once

#include <chrono>
#include <exception>
#include <string>

#include "service/ports/refusal.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::store {

// Logs the cause, and gives what the caller is told instead.
inline service::Refusal report_failure(const std::exception& error) {
  telemetry::log_error(std::string("the database failed: ") + error.what());
  telemetry::count_store_failure();
  return {service::Reason::kStoreUnavailable, "the database failed; send the same call again",
          std::chrono::seconds(1)};
}

}  // namespace stonecutter::store
