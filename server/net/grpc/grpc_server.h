#pragma once

#include <chrono>
#include <memory>

#include "net/listener.h"
#include "service/api/api.h"

namespace stonecutter::net {

// The Api over gRPC, with reflection and the standard health service.
class GrpcServer {
 public:
  GrpcServer(service::Api& api, EventLoops& loops, std::unique_ptr<Listener> listener,
             int max_connections);
  ~GrpcServer();

  // Takes no more calls, and returns when those in flight are answered or `grace` has passed.
  void drain(std::chrono::milliseconds grace);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace stonecutter::net
