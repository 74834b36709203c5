#pragma once

#include <chrono>
#include <memory>

#include "net/listener.h"

namespace stonecutter::net {

// The Api over gRPC, with reflection and the standard health service.
class GrpcServer {
 public:
  // The server must be open.
  GrpcServer(ServerContext& server, std::unique_ptr<Listener> listener);
  ~GrpcServer();

  // Brings the health service up to date with the server, and ends calls that have stalled. Call it
  // several times a second, from any thread.
  void tend();

  // Takes no more calls, and returns when those in flight are answered or at the deadline.
  void drain(std::chrono::steady_clock::time_point deadline);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace stonecutter::net
