#pragma once

#include "net/http/cors.h"
#include "net/http/message.h"
#include "net/server_context.h"

namespace stonecutter::net {

// Sends each request to a method of the Api or to a plain route, and answers for CORS. Any thread
// may call it.
class Router {
 public:
  Router(const ServerContext& server, Audience audience, Cors cors);

  [[nodiscard]] Audience audience() const { return audience_; }
  [[nodiscard]] const Cors& cors() const { return cors_; }

  // While the server starts, only probes and open metrics can be answered.
  [[nodiscard]] bool must_wait(const RequestHead& head) const;
  [[nodiscard]] std::size_t body_limit(const RequestHead& head) const;
  [[nodiscard]] service::Task<Response> respond(const RequestHead& head, RequestBody body) const;

 private:
  [[nodiscard]] bool needs_api(const RequestHead& head) const;
  [[nodiscard]] const service::Method* method_at(std::string_view path) const;
  // These throw a Refusal.
  [[nodiscard]] Response plain_route(const RequestHead& head) const;
  [[nodiscard]] Response metrics(const RequestHead& head) const;

  const Lifecycle* lifecycle_;
  Audience audience_;
  Cors cors_;
};

}  // namespace stonecutter::net
