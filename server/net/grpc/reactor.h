#pragma once

#include "net/grpc/watchdog.h"
#include "net/site.h"

namespace grpc {
class ByteBuffer;
class CallbackServerContext;
template <typename Request, typename Response>
class ServerBidiReactor;
}  // namespace grpc

namespace stonecutter::net {

// What serves one call, from its headers to its status. It deletes itself when gRPC is done with
// it.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* start_call(
    grpc::CallbackServerContext& context, const FoundMethod& method, Site& site,
    Watchdog& watchdog);

}  // namespace stonecutter::net
