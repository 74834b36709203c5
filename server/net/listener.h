#pragma once

#include <functional>
#include <memory>
#include <string>

#include "net/event_loops.h"

namespace stonecutter::net {

// A connection just accepted. Whoever is given it owns the descriptor, which does not block.
struct Accepted {
  int descriptor;
  bool ipv6;
};

// A listening socket, for either protocol. gRPC's own would share a taken port in silence, has no
// limit on connections, and stops for good when descriptors run out.
class Listener {
 public:
  // Binds "host:port" at once, or throws one line that names `flag`.
  Listener(const Executor& loop, const std::string& flag, const std::string& address);
  // Stops accepting, and waits until no more connections will be handed out.
  ~Listener();

  // With the port that was chosen, if 0 was asked for.
  [[nodiscard]] const std::string& address() const { return address_; }

  // Once the process has about `max_connections`, a new one is sent `when_full` and closed.
  void start(int max_connections, std::string when_full,
             std::function<void(Accepted)> on_connection);

 private:
  class Acceptor;

  std::shared_ptr<Acceptor> acceptor_;
  std::string address_;
};

}  // namespace stonecutter::net
