#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/serve/program_reports.h"
#include "service/options.h"
#include "service/ports/clock.h"

namespace stonecutter::cli {

struct ServerOptions {
  std::string data_dir = "data";
  std::string http = "127.0.0.1:8080";
  std::string grpc = "127.0.0.1:50051";
  std::string ops;  // Empty to serve operators on the other two.
  std::string tls_cert;
  std::string tls_key;
  std::vector<std::string> trusted_proxies;
  std::string admin_token_file;  // Empty for the data folder's own, which is made if it is missing.
  std::vector<std::string> token_key_files;
  std::vector<std::string> signing_key_files;
  std::vector<std::string> cors_origins;
  std::vector<std::string> cors_headers;
  int threads = 0;
  int max_connections = 20'000;
  int request_timeout_ms = 10'000;
  // Longer than the minute for which proxies commonly keep a connection, so that they close first.
  int http_idle_timeout_ms = 75'000;
  int drain_timeout_seconds = 10;
  std::string database;  // A postgresql:// URL, which takes the place of the data folder.
  ProgramOptions programs;
  service::Options service{.games = built_in_games()};
};

// A whole server, serving from its construction until it is closed or destroyed.
class Server {
 public:
  // Throws one line for the operator if it cannot start. The clock must outlive it.
  Server(const ServerOptions& options, const service::Clock& clock);
  ~Server();

  [[nodiscard]] const std::string& http_url() const { return http_url_; }
  [[nodiscard]] const std::string& grpc_url() const { return grpc_url_; }
  // Empty unless operators have a port of their own.
  [[nodiscard]] const std::string& ops_url() const { return ops_url_; }

  // Has /readyz and gRPC's health turn load balancers away, and goes on serving.
  void announce_end();

  // Answers the calls in flight, within the drain timeout, and then closes the store. The
  // destructor also waits for threads of the idle class, which on busy cores can take minutes.
  void close();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
  std::string http_url_;
  std::string grpc_url_;
  std::string ops_url_;
};

}  // namespace stonecutter::cli
