#include "net/http/framing.h"

#include <array>
#include <ctime>

#include <boost/beast/http/status.hpp>
#include <fmt/core.h>

namespace stonecutter::net {
namespace {

// Each thread writes it out once a second.
std::string_view date_now() {
  thread_local std::time_t written = 0;
  thread_local std::array<char, sizeof "Sun, 06 Nov 1994 08:49:37 GMT"> text{};
  if (const std::time_t now = std::time(nullptr); std::exchange(written, now) != now) {
    std::tm parts{};
    std::ignore =
        std::strftime(text.data(), text.size(), "%a, %d %b %Y %T GMT", gmtime_r(&now, &parts));
  }
  return text.data();
}

}  // namespace

std::string head_of(const Response& response, const Framing& framing) {
  namespace http = boost::beast::http;
  std::string head;
  head.reserve(320 + response.body.size());
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) head.append(name).append(": ").append(value).append("\r\n");
  };
  head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
  head.append(http::obsolete_reason(http::int_to_status(response.status))).append("\r\n");
  add("Date", date_now());
  add("Content-Type", response.content_type);
  add("Cache-Control", response.cache_control);
  add("X-Content-Type-Options", "nosniff");
  add("X-Request-Id", framing.request_id);
  // Said outright, since an HTTP/1.0 client assumes the opposite.
  add("Connection", framing.keep_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response.headers) add(name, value);
  if (response.stream) {
    if (framing.chunked) add("Transfer-Encoding", "chunked");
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
