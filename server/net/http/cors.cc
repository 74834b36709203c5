#include "net/http/cors.h"

#include <algorithm>
#include <regex>
#include <stdexcept>

#include <boost/algorithm/string/case_conv.hpp>

#include "telemetry/log.h"

namespace stonecutter::net {
namespace {

constexpr std::size_t kLongestCorsSetting = 300;
constexpr const char* kUsualHeaders =
    "Authorization, Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms, X-Request-Id, "
    "X-User-Agent, traceparent, tracestate, baggage";

void allow_origin(const std::string& origin, Response& response) {
  response.headers.emplace_back("Access-Control-Allow-Origin", origin);
  response.headers.emplace_back("Vary", "Origin");
}

void expose_headers(Response& response) {
  response.headers.emplace_back("Access-Control-Expose-Headers", "Retry-After, X-Request-Id");
}

}  // namespace

std::optional<std::string> tidy_origin(std::string_view text) {
  std::string lower = boost::to_lower_copy(std::string(text));
  // A page from a file has one of the last two.
  if (lower == "*" || lower == "null" || lower == "file://") return lower;
  const std::regex form(R"(([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?/?)");
  std::smatch parts;
  const bool fits = lower.size() <= kLongestCorsSetting && std::regex_match(lower, parts, form);
  const int port = fits && parts[3].matched ? std::stoi(parts[3]) : -1;
  if (!fits || port == 0 || port > 65'535) return std::nullopt;
  const std::string scheme = parts[1];
  const bool implied =
      port < 0 || (scheme == "http" && port == 80) || (scheme == "https" && port == 443);
  return scheme + "://" + parts[2].str() + (implied ? "" : ":" + std::to_string(port));
}

std::string checked_header_name(std::string_view text) {
  std::string name(text);
  if (name.size() > kLongestCorsSetting ||
      !std::regex_match(name, std::regex("[A-Za-z0-9!#$%&'*+.^_`|~-]+")))
    throw std::invalid_argument("must be one header's name, such as X-Game-Version");
  return name;
}

Cors::Cors(const std::vector<std::string>& origins, const std::vector<std::string>& headers)
    : headers_(kUsualHeaders) {
  for (const std::string& origin : origins) {
    const auto tidy = tidy_origin(origin);
    origins_.push_back(tidy.value_or(origin));

    if (tidy) {
      origin_for_unread_ = origin_for_unread_.empty() ? *tidy : "*";
    } else {
      // Not an error, since 1.0.0 starts with any text here.
      telemetry::log(telemetry::Severity::kWarning,
                     "no browser sends this --cors-origin: it must be * or an origin in ASCII with "
                     "no path or wildcard, such as https://game.example",
                     {{"origin", origin}});
    }
  }
  for (const std::string& header : headers) headers_ += ", " + checked_header_name(header);
}

void Cors::add_headers(const RequestHead& head, Response& response) const {
  if (head.origin.empty()) return;
  const auto allowed = std::ranges::find_if(
      origins_, [&](const std::string& origin) { return origin == "*" || origin == head.origin; });
  if (allowed == origins_.end()) return;
  allow_origin(*allowed, response);
  if (head.verb != "OPTIONS") {
    expose_headers(response);
    return;
  }
  response.headers.emplace_back("Access-Control-Allow-Methods", "GET, POST");
  response.headers.emplace_back("Access-Control-Allow-Headers", headers_);
  response.headers.emplace_back("Access-Control-Max-Age", "7200");
}

void Cors::add_headers_for_unread(Response& response) const {
  if (origin_for_unread_.empty()) return;
  allow_origin(origin_for_unread_, response);
  expose_headers(response);
}

}  // namespace stonecutter::net
