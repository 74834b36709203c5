#pragma once

#include <string>

#include "telemetry/metrics.h"

namespace stonecutter::test {

// The value of one of this process's series, such as a_total{b="c"}, or 0 without it.
inline double metric(const std::string& series) {
  const std::string text = telemetry::metrics_text();
  const std::size_t at = text.find("\n" + series + " ");
  return at != std::string::npos ? std::stod(text.substr(at + series.size() + 2, 32)) : 0;
}

}  // namespace stonecutter::test
