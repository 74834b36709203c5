#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/math/integer.h"

namespace stonecutter::rules {

// How a game whose rules run in other processes has been doing since it started.
struct ProgramHealth {
  struct Failure {
    Int time = 0;  // In milliseconds since 1970.
    std::string_view cause;
    std::string detail;
  };

  bool failing = false;  // It cannot judge play now.
  int processes = 0;
  int starts = 0;
  Int tries_judged = 0;
  std::vector<std::pair<std::string_view, int>> failures;  // For every cause. Each is a literal.
  std::optional<Failure> last_failure;
};

}  // namespace stonecutter::rules
