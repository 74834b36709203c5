#include "net/http/request_head.h"

#include <algorithm>

namespace stonecutter::net {
namespace {

// The path and the query. A request that was made for a proxy has the whole URL.
std::pair<std::string_view, std::string_view> split_target(std::string_view target) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (target.starts_with('/') || !boost::beast::iequals(target.substr(0, scheme.size()), scheme))
      continue;
    target.remove_prefix(std::min(target.find_first_of("/?", scheme.size()), target.size()));
  }
  const std::size_t mark = std::min(target.find('?'), target.size());
  return {mark > 0 ? target.substr(0, mark) : "/",
          target.substr(std::min(mark + 1, target.size()))};
}

}  // namespace

RequestHead head_in(const boost::beast::http::request_header<>& request) {
  using boost::beast::http::field;
  const auto [path, query] = split_target(request.target());
  return {request.method_string(),
          path,
          query,
          request[field::content_type],
          request[field::content_encoding],
          request["Connect-Content-Encoding"],
          request[field::authorization],
          request[field::origin],
          request[field::accept_encoding],
          request[field::if_none_match]};
}

std::string forwarded_for(const boost::beast::http::request_header<>& request) {
  std::string all;
  for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field)
    all.append(",").append(field->value());
  return all;
}

}  // namespace stonecutter::net
