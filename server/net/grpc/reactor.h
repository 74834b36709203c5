#pragma once

#include "net/grpc/watchdog.h"
#include "net/site.h"

namespace grpc::internal {
class MethodHandler;
}  // namespace grpc::internal

namespace stonecutter::net {

// What serves each call of one method. It is a handler of two-way streams whatever the method is:
// the wire is the same, and only those are told of a call before its request has arrived, which is
// what lets the watchdog time it. gRPC takes it over.
grpc::internal::MethodHandler* new_handler(const service::Method& method, Site& site,
                                           Watchdog& watchdog);

}  // namespace stonecutter::net
