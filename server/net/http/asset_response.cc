#include "net/http/asset_response.h"

#include <boost/beast/core/string.hpp>
#include <boost/beast/http/rfc7230.hpp>

namespace stonecutter::net {
namespace {

constexpr const char* kPagePolicy =
    "default-src 'none'; "
    "script-src 'self' 'wasm-unsafe-eval'; "
    "worker-src 'self'; "
    "style-src 'self'; "
    "img-src 'self' data:; "
    "connect-src 'self'; "
    "base-uri 'none'; "
    "form-action 'none'; "
    "frame-ancestors 'none'";

bool takes_gzip(std::string_view accept_encoding) {
  using boost::beast::iequals;
  for (const auto& [coding, parameters] : boost::beast::http::ext_list(accept_encoding)) {
    if (!iequals(coding, "gzip")) continue;
    for (const auto& [name, value] : parameters) {
      if (iequals(name, "q")) return value.find_first_not_of("0.") != std::string_view::npos;
    }
    return true;
  }
  return false;
}

}  // namespace

Response asset_response(const web::Asset& asset, const RequestHead& head) {
  const std::string tag = '"' + std::string(asset.hash) + '"';
  // The tag is weak because both encodings share it. The files' names stay the same from one
  // release to the next, so a browser must ask each time.
  Response response{.headers = {{"ETag", "W/" + tag},
                                {"Vary", "Accept-Encoding"},
                                {"Content-Security-Policy", kPagePolicy},
                                {"Referrer-Policy", "no-referrer"}},
                    .cache_control = "no-cache"};
  if (head.if_none_match == "*" || head.if_none_match.find(tag) != std::string_view::npos) {
    response.status = 304;
    return response;
  }
  const bool gzip = takes_gzip(head.accept_encoding);
  if (gzip) response.headers.emplace_back("Content-Encoding", "gzip");
  response.content_type = asset.content_type;
  response.lasting_body = gzip ? asset.gzipped : asset.bytes;
  return response;
}

}  // namespace stonecutter::net
