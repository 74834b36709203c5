#pragma once

#include <string>
#include <string_view>

#include "net/http/message.h"

// A reply as the bytes of HTTP/1.1.
namespace stonecutter::net {

// What a reply's bytes depend on besides the response.
struct Framing {
  std::string_view request_id;
  bool keep_alive = false;
  bool head_only = false;
  bool chunked = true;  // HTTP/1.0 has no chunks, so there a stream ends with its connection.
};

// The status line and the headers, with the blank line that ends them.
std::string head_of(const Response& response, const Framing& framing);

// An empty chunk is the last.
std::string chunk_of(std::string_view bytes);

}  // namespace stonecutter::net
