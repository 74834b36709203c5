#include "cli/serve/server.h"

#include <filesystem>

#include "cli/support/files.h"
#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "net/grpc/grpc_server.h"
#include "net/http/http_server.h"
#include "service/service.h"
#include "store/sqlite/sqlite_store.h"

namespace stonecutter::cli {
namespace {

std::string admin_token(const ServerOptions& options) {
  if (!options.admin_token_file.empty()) return read_token_file(options.admin_token_file);
  const auto path = std::filesystem::path(options.data_dir) / "admin.token";
  if (!std::filesystem::exists(path))
    write_secret_file(path, evidence::to_hex(evidence::random_bytes(32)) + "\n");
  return read_token_file(path);
}

}  // namespace

struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : loops(static_cast<unsigned>(options.threads)), grace(options.request_timeout_ms) {}

  // This also undoes a start that failed half way.
  ~Parts() {
    if (service) service->stop();
    if (http) http->drain();
    if (grpc) grpc->drain(grace);
    loops.join();
  }

  service::Task<> open_service(const service::Clock& clock, const service::Options& options) {
    service = co_await service::Service::open(*store, clock, options);
  }

  net::EventLoops loops;
  std::chrono::milliseconds grace;
  std::unique_ptr<service::Store> store;
  std::unique_ptr<service::Service> service;
  std::unique_ptr<net::HttpServer> http;
  std::unique_ptr<net::GrpcServer> grpc;
};

Server::Server(const ServerOptions& options, const service::Clock& clock)
    : parts_(std::make_unique<Parts>(options)) {
  Parts& parts = *parts_;
  // The ports come first, so that a start that fails on one has not touched the data.
  auto http_listener = std::make_unique<net::Listener>(parts.loops.next(), "--http", options.http);
  auto grpc_listener = std::make_unique<net::Listener>(parts.loops.next(), "--grpc", options.grpc);
  http_url_ = "http://" + http_listener->address();
  grpc_url_ = "grpc://" + grpc_listener->address();

  parts.store = store::open_sqlite_store(options.data_dir);
  service::Options service_options = options.service;
  service_options.admin_token = admin_token(options);
  net::run_and_wait(parts.loops.next(), parts.open_service(clock, service_options));
  net::spawn(parts.loops.next(), parts.service->run());

  service::Api& api = parts.service->api();
  parts.grpc = std::make_unique<net::GrpcServer>(api, parts.loops, std::move(grpc_listener),
                                                 options.max_connections);
  parts.http = std::make_unique<net::HttpServer>(
      api, parts.loops, std::move(http_listener),
      net::HttpServer::Options{options.cors_origins, parts.grace, options.max_connections});
}

Server::~Server() = default;

}  // namespace stonecutter::cli
