#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "service/api/api.h"

// HTTP as the router sees it, so that only the connection needs Beast.
namespace stonecutter::net {

// Whoever sent a request, as its call sees them.
class HttpClient {
 public:
  virtual ~HttpClient() = default;

  // As in `service::Credentials` and `service::Call`.
  virtual std::string address() = 0;
  virtual void watch(std::function<void()> on_gone) = 0;
  virtual void stop_waiting_for_reader() = 0;
  // Ends what those two began. Call it as soon as the call is answered.
  virtual void end_call() = 0;
};

struct RequestHead {
  std::string_view verb;
  std::string_view path;
  std::string_view query;
  std::string_view content_type;
  std::string_view content_encoding;
  std::string_view connect_content_encoding;
  std::string_view authorization;
  std::string_view origin;
  std::string_view accept_encoding;
  std::string_view if_none_match;
  std::string_view request_id;
  HttpClient* client = nullptr;

  [[nodiscard]] bool is_get_or_head() const { return verb == "GET" || verb == "HEAD"; }

  [[nodiscard]] service::Credentials credentials() const {
    return {std::string(authorization), [from = client] { return from->address(); }};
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
  // If set, it is called to send the body in parts, after the head has gone.
  std::function<service::Task<>(service::SendBytes)> stream;
  // Instead of `body`, for bytes that last as long as the program and so need no copy.
  std::string_view lasting_body;
  std::string_view cache_control = "no-store";
};

}  // namespace stonecutter::net
