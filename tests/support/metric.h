#pragma once

#include <stdexcept>
#include <string>

#include "telemetry/metrics.h"

namespace stonecutter::test {

// The value of one of this process's series, such as a_total{b="c"}, or 0 until it is first
// counted. One with no labels is there from the start, so a misspelt name throws.
inline double metric(const std::string& series) {
  const std::string text = telemetry::metrics_text();
  const std::size_t at = text.find("\n" + series + " ");
  if (at != std::string::npos) return std::stod(text.substr(at + series.size() + 2, 32));
  if (!series.ends_with('}')) throw std::logic_error("there is no metric " + series);
  return 0;
}

}  // namespace stonecutter::test
