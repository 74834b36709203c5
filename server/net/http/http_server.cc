#include "net/http/http_server.h"

#include "net/http/connect.h"
#include "net/http/framing.h"

namespace stonecutter::net {
namespace {

std::string reply_when_full(const Cors& cors) {
  Response response = error_response(
      {service::Reason::kOverloaded, "the server is at its limit of connections; try again shortly",
       std::chrono::seconds(1)});
  cors.add_headers_for_unread(response);
  return head_of(response, {}) + response.body;
}

}  // namespace

HttpServer::HttpServer(ServerContext& server, std::unique_ptr<Listener> listener, Cors cors)
    : router_(server, listener->audience(), std::move(cors)), listener_(std::move(listener)) {
  listener_->start([this] { return reply_when_full(router_.cors()); },
                   [this, &server](const Accepted& connection) {
                     remember(HttpConnection::start(server, connection, router_));
                   });
}

void HttpServer::drain(std::chrono::steady_clock::time_point deadline) {
  listener_.reset();
  for (const auto& weak : std::exchange(connections_, {})) {
    if (const auto open = weak.lock()) open->drain(deadline);
  }
}

void HttpServer::remember(const std::shared_ptr<HttpConnection>& open) {
  if (connections_.size() >= tidy_at_) {
    std::erase_if(connections_, [](const auto& weak) { return weak.expired(); });
    tidy_at_ = (2 * connections_.size()) + 64;
  }
  connections_.push_back(open);
}

}  // namespace stonecutter::net
