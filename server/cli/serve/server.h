#pragma once

#include <memory>
#include <string>
#include <vector>

#include "service/options.h"

namespace stonecutter::cli {

struct ServerOptions {
  std::string data_dir = "data";
  std::string http = "127.0.0.1:8080";
  std::string grpc = "127.0.0.1:50051";
  std::string admin_token_file;  // Empty for the data folder's own, which is made if it is missing.
  std::vector<std::string> cors_origins;
  int threads = 0;
  int max_connections = 20'000;
  int request_timeout_ms = 10'000;
  service::Options service;
};

// A whole server, serving from its construction. Destroying it answers the calls in flight and
// then closes the store.
class Server {
 public:
  // Throws one line for the operator if it cannot start. The clock must outlive it.
  Server(const ServerOptions& options, const service::Clock& clock);
  ~Server();

  [[nodiscard]] const std::string& http_url() const { return http_url_; }
  [[nodiscard]] const std::string& grpc_url() const { return grpc_url_; }

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
  std::string http_url_;
  std::string grpc_url_;
};

}  // namespace stonecutter::cli
