#include "cli/serve/server.h"

#include <condition_variable>
#include <thread>
#include <utility>

#include "cli/serve/secrets.h"
#include "net/grpc/grpc_server.h"
#include "net/http/http_server.h"
#include "service/service.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"

namespace stonecutter::cli {
namespace {

constexpr std::chrono::milliseconds kBetweenRounds{250};

net::ServerContext context_for(const ServerOptions& options) {
  return {std::chrono::milliseconds(options.request_timeout_ms),
          std::chrono::milliseconds(options.http_idle_timeout_ms),
          net::ClientAddresses(options.trusted_proxies),
          net::ConnectionLimit(options.max_connections, options.programs.files.size()),
          options.tls_cert.empty()
              ? nullptr
              : std::make_unique<net::Certificate>(options.tls_cert, options.tls_key),
          {},
          net::EventLoops(static_cast<unsigned>(options.threads))};
}

}  // namespace

struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : programs(start_reported_programs(options.programs)),
        context(context_for(options)),
        drain_timeout(options.drain_timeout_seconds) {}

  // This also undoes a start that failed half way.
  ~Parts() { close(); }

  void close() {
    if (std::exchange(closed, true)) return;
    const auto deadline = std::chrono::steady_clock::now() + drain_timeout;
    context.lifecycle.drain();
    upkeep = {};
    if (service) service->stop();
    programs.stop_tools();
    if (http) http->drain(deadline);
    if (ops) ops->drain(deadline);
    if (grpc) grpc->drain(deadline);
    context.loops.join();
    store.reset();
  }

  service::Task<> open_service(const service::Clock& clock, const service::Options& options) {
    service = co_await service::Service::open(*store, clock, options);
  }

  // It reads files, so it has a thread of its own.
  void keep_up(const std::stop_token& stop) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any pause;
    while (!pause.wait_for(lock, stop, kBetweenRounds, [&] { return stop.stop_requested(); })) {
      grpc->tend();
      if (context.certificate) context.certificate->reload();
    }
  }

  ProgramGames programs;
  net::ServerContext context;
  std::chrono::seconds drain_timeout;
  std::unique_ptr<service::Store> store;
  std::unique_ptr<service::Service> service;
  std::unique_ptr<net::HttpServer> http;
  std::unique_ptr<net::HttpServer> ops;
  std::unique_ptr<net::GrpcServer> grpc;
  std::jthread upkeep;
  bool closed = false;
};

Server::Server(const ServerOptions& options, const service::Clock& clock)
    : parts_(std::make_unique<Parts>(options)) {
  using enum net::Audience;
  Parts& parts = *parts_;
  net::ServerContext& context = parts.context;
  // The keys and the ports come first, so that a start that fails on one has not touched the data.
  service::Options service_options = with_keys(options);
  service_options.games = parts.programs.after(service_options.games);
  service_options.make_stand_in = stand_in_for;
  parts.programs.start_judges();
  const net::Audience audience = options.ops.empty() ? kEveryone : kPlayers;
  const std::string scheme_end = context.certificate ? "s://" : "://";
  auto http_listener = std::make_unique<net::Listener>(context, "http", options.http, audience);
  auto grpc_listener = std::make_unique<net::Listener>(context, "grpc", options.grpc, audience);
  http_url_ = "http" + scheme_end + http_listener->address();
  grpc_url_ = "grpc" + scheme_end + grpc_listener->address();
  // HTTP answers from here on, so that probes can tell a long start from a dead server.
  if (!options.ops.empty()) {
    auto listener = std::make_unique<net::Listener>(context, "ops", options.ops, kOperators);
    ops_url_ = "http" + scheme_end + listener->address();
    parts.ops = std::make_unique<net::HttpServer>(context, std::move(listener));
  }
  parts.http = std::make_unique<net::HttpServer>(
      context, std::move(http_listener), net::Cors(options.cors_origins, options.cors_headers));

  parts.store = options.database.empty() ? store::open_sqlite_store(options.data_dir)
                                         : store::open_postgres_store(options.database);
  service_options.admin_token = admin_token(options);
  net::run_and_wait(context.loops.next(), parts.open_service(clock, service_options));
  net::spawn(context.loops.next(), parts.service->run());

  context.lifecycle.open(parts.service->api(), [&parts] { return parts.store->is_writable(); });
  parts.grpc = std::make_unique<net::GrpcServer>(context, std::move(grpc_listener));
  parts.upkeep = std::jthread(std::bind_front(&Parts::keep_up, &parts));
}

Server::~Server() = default;

void Server::close() { parts_->close(); }

void Server::announce_end() {
  parts_->context.lifecycle.drain();
  parts_->grpc->tend();
}

}  // namespace stonecutter::cli
