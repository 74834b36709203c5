#pragma once

#include <memory>
#include <set>
#include <string>

namespace grpc {
class Service;
}  // namespace grpc

namespace stonecutter::net {

// Server reflection, v1 and v1alpha, which lists `services`, health and itself. gRPC 1.51's own has
// only v1alpha, and lists only services whose methods are registered, at 7 KB for each connection.
std::unique_ptr<grpc::Service> reflection_of(std::set<std::string> services);

}  // namespace stonecutter::net
