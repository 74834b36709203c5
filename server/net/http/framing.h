#pragma once

#include <string>
#include <string_view>

#include "net/http/message.h"

// A reply as the bytes of HTTP/1.1.
namespace stonecutter::net {

// The status line and the headers, with the blank line that ends them.
std::string head_of(const Response& response, std::string_view request_id, bool keep_alive);

// An empty chunk is the last.
std::string chunk_of(std::string_view bytes);

}  // namespace stonecutter::net
