#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "net/http/message.h"

// From Beast's form of a request to the router's. `Request` is Beast's, whose headers are too slow
// to include here.
namespace stonecutter::net {

// The path and the query. A request that was made for a proxy has the whole URL.
std::pair<std::string_view, std::string_view> split_target(std::string_view target);

// The result points into `request`, and has neither an id nor a client.
template <typename Request>
RequestHead head_in(const Request& request) {
  const auto [path, query] = split_target(request.target());
  return {request.method_string(),
          path,
          query,
          request["Content-Type"],
          request["Content-Encoding"],
          request["Connect-Content-Encoding"],
          request["Authorization"],
          request["Origin"],
          request["Accept-Encoding"],
          request["If-None-Match"]};
}

// Every X-Forwarded-For, each after a comma.
template <typename Request>
std::string forwarded_for(const Request& request) {
  std::string all;
  for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field)
    all.append(",").append(field->value());
  return all;
}

}  // namespace stonecutter::net
