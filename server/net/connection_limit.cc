#include "net/connection_limit.h"

#include <algorithm>
#include <limits>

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
  const rlim_t usable =
      std::min<rlim_t>(limit.rlim_cur, std::numeric_limits<int>::max()) - kept_free;
  most_ = std::min(static_cast<rlim_t>(connections), usable - kept_free);
  first_scarce_ = static_cast<int>(usable);
  margin_ = static_cast<int>(kept_free / 6);
  telemetry::set_connection_limit(static_cast<int>(most_ + kept_free));
}

bool ConnectionLimit::admits(const Newcomer& newcomer, bool for_operators) {
  const std::scoped_lock lock(mutex_);
  // Whatever had this descriptor has closed.
  shares_.forget(newcomer.descriptor);
  if (!find_room(newcomer, for_operators)) {
    crowded_until_ = std::chrono::steady_clock::now() + kCrowdRemembered;
    return false;
  }
  shares_.add(newcomer);
  return true;
}

bool ConnectionLimit::find_room(const Newcomer& newcomer, bool for_operators) {
  const std::size_t most = most_ + (for_operators ? kConnectionsKeptForOperators : 0);
  const int first_scarce = first_scarce_ + (for_operators ? 2 * margin_ : 0);
  const auto has_room = [&] { return shares_.size() < most && newcomer.descriptor < first_scarce; };
  if (has_room()) return true;
  shares_.forget_closed();
  return has_room() ||
         (newcomer.descriptor < first_scarce + margin_ && shares_.make_room_for(newcomer.holder));
}

bool ConnectionLimit::is_crowded() const {
  return std::chrono::steady_clock::now() < crowded_until_.load();
}

}  // namespace stonecutter::net
