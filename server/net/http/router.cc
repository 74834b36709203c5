#include "net/http/router.h"

#include <algorithm>

#include "net/http/connect.h"
#include "web/assets.h"

namespace stonecutter::net {
namespace {

constexpr std::string_view kText = "text/plain; charset=utf-8";

constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

Response page_response(const web::Asset& asset) {
  return {200,
          asset.content_type,
          std::string(asset.bytes),
          {{"Content-Security-Policy", kPagePolicy}, {"Referrer-Policy", "no-referrer"}}};
}

Response plain_route(const RequestHead& head, const service::Api& api) {
  if (head.verb == "OPTIONS") return {204};
  if (head.verb == "GET" || head.verb == "HEAD") {
    // The port opens only once the server is ready, and closes as it starts to drain.
    if (head.path == "/healthz" || head.path == "/readyz") return {200, kText, "ok\n"};
    if (head.path == "/.well-known/jwks.json") return {200, "application/json", api.key_set()};
    for (const web::Asset& asset : web::assets()) {
      if (asset.path == head.path) return page_response(asset);
    }
    if (head.path == "/") {
      std::string text = "Stonecutter. POST JSON to:\n";
      for (const auto& [path, method] : api.methods()) text += path + "\n";
      return {200, kText, text};
    }
  }
  return error_response(
      {service::Reason::kUnknownMethod, "no method has this path; docs/api.md lists them"}, 404);
}

}  // namespace

Router::Router(service::Api& api, std::vector<std::string> cors_origins)
    : api_(&api), cors_origins_(std::move(cors_origins)) {}

std::size_t Router::body_limit(const RequestHead& head) const {
  const service::Method* method = method_at(head.path);
  return method != nullptr ? api_->request_limit(*method, head.authorization)
                           : service::kRequestLimit;
}

service::Task<Response> Router::respond(const RequestHead& head, RequestBody body) const {
  const service::Method* method = head.verb == "OPTIONS" ? nullptr : method_at(head.path);
  Response response = method != nullptr
                          ? co_await answer_connect(*api_, *method, head, std::move(body))
                          : plain_route(head, *api_);
  add_cors(head, response);
  co_return response;
}

const service::Method* Router::method_at(std::string_view path) const {
  const auto found = api_->methods().find(path);
  return found != api_->methods().end() ? &found->second : nullptr;
}

void Router::add_cors(const RequestHead& head, Response& response) const {
  const auto allowed = std::ranges::find_if(cors_origins_, [&](const std::string& origin) {
    return origin == "*" || origin == head.origin;
  });
  if (head.origin.empty() || allowed == cors_origins_.end()) return;
  response.headers.emplace_back("Access-Control-Allow-Origin", *allowed);
  response.headers.emplace_back("Vary", "Origin");
  if (head.verb != "OPTIONS") {
    response.headers.emplace_back("Access-Control-Expose-Headers", "Retry-After");
    return;
  }
  response.headers.emplace_back("Access-Control-Allow-Methods", "GET, POST");
  response.headers.emplace_back(
      "Access-Control-Allow-Headers",
      "Authorization, Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms, X-User-Agent");
  response.headers.emplace_back("Access-Control-Max-Age", "7200");
}

}  // namespace stonecutter::net
