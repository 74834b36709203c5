#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "net/server_context.h"

namespace stonecutter::net {

// A connection just accepted. Whoever is given it owns the descriptor, which does not block.
struct Accepted {
  int descriptor;
  boost::asio::ip::tcp::endpoint peer;
};

// The host and the port of "host:port" or "[host]:port". Throws if it is neither.
std::pair<std::string, std::string> split_address(const std::string& address);

// A listening socket, for either protocol. gRPC's own would share a taken port in silence, has no
// limit on connections, and stops for good when descriptors run out.
class Listener {
 public:
  // Binds "host:port" at once, or throws one line. `name` is its flag's, such as "http".
  Listener(ServerContext& server, const std::string& name, const std::string& address,
           Audience audience);
  // Stops accepting, and waits until no more connections will be handed out.
  ~Listener();

  // With the port that was chosen, if 0 was asked for.
  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] Audience audience() const { return audience_; }

  // A connection that the server's limit does not admit is closed. Without TLS it is first sent
  // what `when_full` gives, if that is set.
  void start(std::function<std::string()> when_full,
             std::function<void(const Accepted&)> on_connection);

 private:
  class Acceptor;

  std::shared_ptr<Acceptor> acceptor_;
  std::string address_;
  Audience audience_;
};

}  // namespace stonecutter::net
