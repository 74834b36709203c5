#pragma once

#include <string>
#include <vector>

#include "net/http/message.h"
#include "service/api/api.h"

namespace stonecutter::net {

// Sends each request to a method of the Api or to a plain route, and answers for CORS. Any thread
// may call it.
class Router {
 public:
  // Pages from `cors_origins` may call the Api; "*" stands for any.
  Router(service::Api& api, std::vector<std::string> cors_origins);

  [[nodiscard]] std::size_t body_limit(const RequestHead& head) const;
  [[nodiscard]] service::Task<Response> respond(const RequestHead& head, RequestBody body) const;

 private:
  [[nodiscard]] const service::Method* method_at(std::string_view path) const;
  void add_cors(const RequestHead& head, Response& response) const;

  service::Api* api_;
  std::vector<std::string> cors_origins_;
};

}  // namespace stonecutter::net
