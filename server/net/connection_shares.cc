#include "net/connection_shares.h"

#include <algorithm>
#include <vector>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "telemetry/metrics.h"

namespace stonecutter::net {
namespace {

// Looking for closed connections takes a twentieth of one thread at most.
constexpr int kRestPerLook = 20;
constexpr std::chrono::nanoseconds kLongestRest = std::chrono::milliseconds(250);

bool is_connected_to(int descriptor, const boost::asio::ip::tcp::endpoint& peer) {
  boost::asio::ip::tcp::endpoint found;
  auto size = static_cast<socklen_t>(found.capacity());
  return getpeername(descriptor, found.data(), &size) == 0 && found == peer;
}

// Its owner may close the descriptor at any moment, and the number may then be given to something
// else. A copy stays what it was seen to be.
void end_connection(const Newcomer& connection) {
  const int copy = fcntl(connection.descriptor, F_DUPFD_CLOEXEC, 0);
  if (copy < 0) return;
  if (is_connected_to(copy, connection.peer) && shutdown(copy, SHUT_RDWR) == 0)
    telemetry::count_connection(connection.listener, "displaced");
  close(copy);
}

}  // namespace

ConnectionShares::Rank ConnectionShares::rank_of(const Shares::value_type& share) {
  const auto& [holder, connections] = share;
  return {connections.size() - std::min(connections.size(), holder.spared), &share};
}

void ConnectionShares::add(const Newcomer& newcomer) {
  const auto share = shares_.try_emplace(newcomer.holder).first;
  by_weight_.erase(rank_of(*share));
  connections_[newcomer.descriptor] = {share, share->second.insert(share->second.end(), newcomer)};
  by_weight_.insert(rank_of(*share));
}

void ConnectionShares::forget(int descriptor) {
  const auto found = connections_.extract(descriptor);
  if (!found) return;
  const auto [share, connection] = found.mapped();
  by_weight_.erase(rank_of(*share));
  share->second.erase(connection);
  if (share->second.empty()) {
    shares_.erase(share);
  } else {
    by_weight_.insert(rank_of(*share));
  }
}

void ConnectionShares::forget_closed() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_look_) return;
  std::vector<int> closed;
  for (const auto& [descriptor, place] : connections_) {
    if (!is_connected_to(descriptor, place.connection->peer)) closed.push_back(descriptor);
  }
  for (const int descriptor : closed) forget(descriptor);
  const auto end = std::chrono::steady_clock::now();
  next_look_ = end + std::min((end - start) * kRestPerLook, kLongestRest);
}

bool ConnectionShares::make_room_for(const Holder& holder) {
  if (by_weight_.empty()) return false;
  const auto own = shares_.find(holder);
  const auto [weight, heaviest] = *by_weight_.rbegin();
  if (weight <= (own != shares_.end() ? rank_of(*own).first : 0) + 1) return false;
  end_connection(heaviest->second.front());
  forget(heaviest->second.front().descriptor);
  return true;
}

}  // namespace stonecutter::net
