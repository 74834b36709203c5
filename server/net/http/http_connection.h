#pragma once

#include <chrono>
#include <memory>

#include "net/http/router.h"
#include "net/listener.h"

namespace stonecutter::net {

// One HTTP/1.1 connection. It keeps itself alive until it closes.
class HttpConnection {
 public:
  // The router must outlive it.
  static std::shared_ptr<HttpConnection> start(ServerContext& server, const Accepted& connection,
                                               const Router& router);

  virtual ~HttpConnection() = default;

  // Closes the connection once the request in flight, if any, is answered, or at the deadline.
  // Any thread may call it.
  virtual void drain(std::chrono::steady_clock::time_point deadline) = 0;
};

}  // namespace stonecutter::net
