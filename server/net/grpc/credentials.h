#pragma once

#include <memory>

#include "net/tls/certificate.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace stonecutter::net {

// Each new connection is given the certificate as it then is, or no TLS if that is null. Both must
// outlive the server.
std::shared_ptr<grpc::ServerCredentials> credentials_for(const Certificate* certificate);

}  // namespace stonecutter::net
