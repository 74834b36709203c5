#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "service/api/api.h"

// HTTP as the router sees it, so that only the connection needs Beast.
namespace stonecutter::net {

struct RequestHead {
  std::string_view verb;
  std::string_view path;
  std::string_view query;
  std::string_view content_type;
  std::string_view content_encoding;
  std::string_view authorization;
  std::string_view origin;
  std::string_view accept_encoding;
  std::string_view if_none_match;
  std::string_view request_id;
  std::function<std::string()> client_address;

  [[nodiscard]] service::Credentials credentials() const {
    return {std::string(authorization), client_address};
  }
};

struct RequestBody {
  std::string bytes;
  bool cut_short = false;
};

struct Response {
  unsigned status = 200;
  std::string_view content_type;
  std::string body;
  std::vector<std::pair<std::string_view, std::string>> headers;
  // If set, it is called to send the body in chunks, after the head has gone.
  std::function<service::Task<>(service::SendBytes)> stream;
  // Instead of `body`, for bytes that last as long as the program and so need no copy.
  std::string_view lasting_body;
  std::string_view cache_control = "no-store";
};

}  // namespace stonecutter::net
