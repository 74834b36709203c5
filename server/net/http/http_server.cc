#include "net/http/http_server.h"

#include <fmt/core.h>

#include "net/http/connect.h"

namespace stonecutter::net {
namespace {

std::string reply_when_full() {
  const Response response = error_response(
      {service::Reason::kOverloaded, "the server is at its limit of connections; try again shortly",
       std::chrono::seconds(1)});
  return fmt::format(
      "HTTP/1.1 503 Service Unavailable\r\nContent-Type: {}\r\nContent-Length: {}\r\n"
      "Retry-After: 1\r\nConnection: close\r\n\r\n{}",
      response.content_type, response.body.size(), response.body);
}

}  // namespace

HttpServer::HttpServer(service::Api& api, EventLoops& loops, std::unique_ptr<Listener> listener,
                       const Options& options)
    : router_(api, options.cors_origins), listener_(std::move(listener)) {
  listener_->start(options.max_connections, reply_when_full(),
                   [this, &loops, patience = options.request_timeout](Accepted connection) {
                     remember(Session::start(loops.next(), connection, router_, patience));
                   });
}

void HttpServer::drain() {
  listener_.reset();
  for (const auto& weak : std::exchange(sessions_, {})) {
    if (const auto session = weak.lock()) session->drain();
  }
}

void HttpServer::remember(const std::shared_ptr<Session>& session) {
  if (sessions_.size() >= tidy_at_) {
    std::erase_if(sessions_, [](const auto& weak) { return weak.expired(); });
    tidy_at_ = (2 * sessions_.size()) + 64;
  }
  sessions_.push_back(session);
}

}  // namespace stonecutter::net
