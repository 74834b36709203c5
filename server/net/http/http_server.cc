#include "net/http/http_server.h"

#include "net/http/connect.h"
#include "net/http/framing.h"

namespace stonecutter::net {
namespace {

std::string reply_when_full() {
  const Response response = error_response(
      {service::Reason::kOverloaded, "the server is at its limit of connections; try again shortly",
       std::chrono::seconds(1)});
  return head_of(response, {}, false) + response.body;
}

}  // namespace

HttpServer::HttpServer(Site& site, std::unique_ptr<Listener> listener,
                       std::vector<std::string> cors_origins)
    : router_(site, listener->audience(), std::move(cors_origins)), listener_(std::move(listener)) {
  listener_->start(reply_when_full(), [this, &site](Accepted connection) {
    remember(Session::start(site, connection, router_));
  });
}

void HttpServer::drain(std::chrono::steady_clock::time_point deadline) {
  listener_.reset();
  for (const auto& weak : std::exchange(sessions_, {})) {
    if (const auto session = weak.lock()) session->drain(deadline);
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
