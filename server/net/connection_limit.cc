#include "net/connection_limit.h"

#include <algorithm>

#include <sys/resource.h>

#include "telemetry/metrics.h"

namespace stonecutter::net {

// About what the process holds besides connections, and what is kept free for it.
constexpr rlim_t kOtherDescriptors = 48;
constexpr rlim_t kDescriptorsOfAProgram = 48;
constexpr std::chrono::seconds kCrowdRemembered{30};

ConnectionLimit::ConnectionLimit(int connections, std::size_t game_programs) {
  const rlim_t others = kOtherDescriptors + (kDescriptorsOfAProgram * game_programs);
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlim_t kept_free = std::min(others, limit.rlim_cur / 4);
  first_refused_ = static_cast<int>(
      std::min(static_cast<rlim_t>(connections) + others, limit.rlim_cur - kept_free));
  first_refused_to_operators_ = first_refused_ + static_cast<int>(kept_free / 3);
  telemetry::set_connection_limit(first_refused_);
}

bool ConnectionLimit::admits(int descriptor, bool for_operators) {
  if (descriptor < (for_operators ? first_refused_to_operators_ : first_refused_)) return true;
  crowded_until_ = std::chrono::steady_clock::now() + kCrowdRemembered;
  return false;
}

bool ConnectionLimit::is_crowded() const {
  return std::chrono::steady_clock::now() < crowded_until_.load();
}

}  // namespace stonecutter::net
