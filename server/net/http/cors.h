#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/http/message.h"

namespace stonecutter::net {

// As a browser would send it: in lower case, with no final slash and no default port. Nothing if
// it is no origin.
std::optional<std::string> tidy_origin(std::string_view text);
// Throws a std::invalid_argument that says what the text must be.
std::string checked_header_name(std::string_view text);

// Which pages from other origins may call, and with what headers. Any thread may call it.
class Cors {
 public:
  Cors() = default;
  // "*" stands for any origin. `headers` are allowed besides the usual ones.
  Cors(const std::vector<std::string>& origins, const std::vector<std::string>& headers);

  void add_headers(const RequestHead& head, Response& response) const;
  // For a refusal that is sent before the request's origin is known. It holds nothing that another
  // page may not see, so where several origins are allowed it names them all with "*".
  void add_headers_for_unread(Response& response) const;

 private:
  std::vector<std::string> origins_;
  std::string origin_for_unread_;
  std::string headers_;
};

}  // namespace stonecutter::net
