#pragma once

#include <chrono>
#include <memory>

#include "net/http/router.h"
#include "net/listener.h"

namespace stonecutter::net {

// One HTTP/1.1 connection. It keeps itself alive until it closes.
class Session {
 public:
  // A request has `patience` to arrive, and its reply as long to leave. The router must outlive it.
  static std::shared_ptr<Session> start(const Executor& loop, Accepted connection,
                                        const Router& router, std::chrono::milliseconds patience);

  virtual ~Session() = default;

  // Closes the connection once the request in flight, if any, is answered. Any thread may call it.
  virtual void drain() = 0;
};

}  // namespace stonecutter::net
