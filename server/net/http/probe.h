#pragma once

#include <chrono>
#include <string>

namespace stonecutter::net {

struct ProbeReply {
  unsigned status = 0;
  std::string body;
};

// Asks "host:port" for /readyz under `prefix`, such as "/game". Nothing secret is sent, so a
// certificate is not checked: one for the server's public name could not be, from beside it. Throws
// if there is no reply in time.
ProbeReply ask_readiness(const std::string& address, const std::string& prefix, bool tls,
                         std::chrono::seconds timeout);

}  // namespace stonecutter::net
