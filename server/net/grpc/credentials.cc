#include "net/grpc/credentials.h"

#include <mutex>

#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>

namespace stonecutter::net {
namespace {

// The C++ API can only watch the files itself, and would take up a pair that does not match. The C
// API asks before each handshake.
class FollowingCredentials final : public grpc::ServerCredentials {
 public:
  explicit FollowingCredentials(const Certificate& certificate) : certificate_(&certificate) {}

  void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}

 private:
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    const std::unique_ptr<grpc_server_credentials, void (*)(grpc_server_credentials*)> credentials(
        grpc_ssl_server_credentials_create_with_options(
            grpc_ssl_server_credentials_create_options_using_config_fetcher(
                GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE, fetch, this)),
        grpc_server_credentials_release);
    return grpc_server_add_http2_port(server, address.c_str(), credentials.get());
  }

  static grpc_ssl_certificate_config_reload_status fetch(
      void* owner, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<FollowingCredentials*>(owner);
    const auto pair = self.certificate_->current();
    const std::scoped_lock lock(self.mutex_);
    if (std::exchange(self.given_, pair) == pair)
      return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    const grpc_ssl_pem_key_cert_pair texts{pair->key.c_str(), pair->chain.c_str()};
    // gRPC aborts without roots for clients' certificates, though it asks for none.
    *config = grpc_ssl_server_certificate_config_create(pair->chain.c_str(), &texts, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  const Certificate* certificate_;
  std::mutex mutex_;
  std::shared_ptr<const Certificate::Pair> given_;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> credentials_for(const Certificate* certificate) {
  if (certificate == nullptr) return grpc::InsecureServerCredentials();
  return std::make_shared<FollowingCredentials>(*certificate);
}

}  // namespace stonecutter::net
