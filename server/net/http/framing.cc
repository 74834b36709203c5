#include "net/http/framing.h"

#include <boost/beast/http/status.hpp>
#include <fmt/core.h>

namespace stonecutter::net {

std::string head_of(const Response& response, std::string_view request_id, bool keep_alive) {
  namespace http = boost::beast::http;
  std::string head;
  head.reserve(256 + response.body.size());
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) head.append(name).append(": ").append(value).append("\r\n");
  };
  head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
  head.append(http::obsolete_reason(http::int_to_status(response.status))).append("\r\n");
  add("Content-Type", response.content_type);
  add("Cache-Control", response.cache_control);
  add("X-Content-Type-Options", "nosniff");
  add("X-Request-Id", request_id);
  // Said outright, since an HTTP/1.0 client assumes the opposite.
  add("Connection", keep_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response.headers) add(name, value);
  if (response.stream) {
    add("Transfer-Encoding", "chunked");
  } else if (response.status != 204 && response.status != 304) {
    add("Content-Length", std::to_string(response.body.size() + response.lasting_body.size()));
  }
  head += "\r\n";
  return head;
}

std::string chunk_of(std::string_view bytes) {
  return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
}

}  // namespace stonecutter::net
