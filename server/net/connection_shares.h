#pragma once

#include <chrono>
#include <cstddef>
#include <list>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include <boost/asio/ip/tcp.hpp>

namespace stonecutter::net {

// Whom a connection is counted against.
struct Holder {
  std::string address;
  std::size_t spared = 0;  // So many of its connections are not held against it.

  friend auto operator<=>(const Holder&, const Holder&) = default;
};

struct Newcomer {
  int descriptor;
  boost::asio::ip::tcp::endpoint peer;
  Holder holder;
  std::string listener;  // For the metrics.
};

// Who holds the open connections. gRPC does not say when it closes one, so a connection is known by
// its descriptor and its peer, and is counted until it is found closed. For one thread at a time.
class ConnectionShares {
 public:
  [[nodiscard]] std::size_t size() const { return connections_.size(); }

  void add(const Newcomer& newcomer);
  void forget(int descriptor);
  // It asks the system about each, so it does nothing if it has lately taken its share of time.
  void forget_closed();

  // Ends the oldest connection of whoever holds the most, unless `holder` would then hold more than
  // they do. The connection's owner finds it ended, and closes it.
  bool make_room_for(const Holder& holder);

 private:
  using Shares = std::map<Holder, std::list<Newcomer>>;  // Oldest first.

  struct Place {
    Shares::iterator share;
    std::list<Newcomer>::iterator connection;
  };

  using Rank = std::pair<std::size_t, const Shares::value_type*>;
  static Rank rank_of(const Shares::value_type& share);

  Shares shares_;
  std::set<Rank> by_weight_;
  std::unordered_map<int, Place> connections_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace stonecutter::net
