#pragma once

#include "net/grpc/queue_thread.h"
#include "net/grpc/watchdog.h"
#include "net/server_context.h"

namespace grpc {
class AsyncGenericService;
}  // namespace grpc

namespace stonecutter::net {

// What the calls of one thread share. All of it outlives them.
struct CallSetting {
  ServerContext& server;
  Audience audience;
  grpc::AsyncGenericService& service;
  Watchdog& watchdog;
  QueueThread& thread;
};

// Serves the next call to arrive, from its headers to its status, and then the one after, until the
// server shuts down. Each is taken as a two-way stream of bytes. The wire is the same, the Api can
// say what is wrong with a request, and a call is seen before its request has arrived, so that can
// be timed.
void await_call(const CallSetting& setting);

}  // namespace stonecutter::net
