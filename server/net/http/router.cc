#include "net/http/router.h"

#include "net/http/asset_response.h"
#include "net/http/connect.h"
#include "telemetry/metrics.h"
#include "web/assets.h"

namespace stonecutter::net {
namespace {

constexpr std::string_view kText = "text/plain; charset=utf-8";

Response readiness(std::string_view hindrance) {
  if (hindrance.empty()) return {200, kText, "ok\n"};
  return {503, kText, std::string(hindrance) + "\n"};
}

Response list_of_methods(const service::Api& api, Audience audience) {
  std::string text = "Stonecutter. POST JSON to:\n";
  for (const auto& [path, method] : api.methods()) {
    if (is_served(method, audience)) text += path + "\n";
  }
  return {200, kText, text};
}

bool is_page_with_slash(const web::Asset& asset, std::string_view path) {
  return asset.path != "/" && asset.content_type.starts_with("text/html") && path.ends_with('/') &&
         path.substr(0, path.size() - 1) == asset.path;
}

// It is relative, since a proxy may have taken a prefix off the path.
Response redirect_to(const web::Asset& page) {
  return {.status = 308, .headers = {{"Location", ".." + std::string(page.path)}}};
}

}  // namespace

Router::Router(const ServerContext& server, Audience audience, Cors cors)
    : lifecycle_(&server.lifecycle), audience_(audience), cors_(std::move(cors)) {}

bool Router::must_wait(const RequestHead& head) const {
  return lifecycle_->is_starting() && needs_api(head);
}

std::size_t Router::body_limit(const RequestHead& head) const {
  const service::Method* method = method_at(head.path);
  return method != nullptr ? lifecycle_->api()->request_limit(*method, head.authorization)
                           : service::kRequestLimit;
}

service::Task<Response> Router::respond(const RequestHead& head, RequestBody body) const {
  Response response;
  try {
    if (lifecycle_->api() == nullptr && needs_api(head)) {
      throw service::Refusal(service::Reason::kStartingUp,
                             "the server is still starting; try again shortly",
                             std::chrono::seconds(1));
    }
    const service::Method* method = head.verb == "OPTIONS" ? nullptr : method_at(head.path);
    response = method != nullptr
                   ? co_await answer_connect(lifecycle_->answer(), *method, head, std::move(body))
                   : plain_route(head);
  } catch (const service::Refusal& refusal) {
    response = refuse(head, refusal, refusal.reason() == service::Reason::kUnknownMethod ? 404 : 0);
  }
  cors_.add_headers(head, response);
  co_return response;
}

bool Router::needs_api(const RequestHead& head) const {
  return head.path != "/healthz" && head.path != "/readyz" &&
         (head.path != "/metrics" || audience_ != Audience::kOperators);
}

const service::Method* Router::method_at(std::string_view path) const {
  return find_method(lifecycle_->api(), path, audience_).value_or(nullptr);
}

Response Router::plain_route(const RequestHead& head) const {
  if (head.verb == "OPTIONS") return {204};
  const service::Api* api = lifecycle_->api();
  if (head.is_get_or_head()) {
    if (head.path == "/healthz") return readiness({});
    if (head.path == "/readyz") return readiness(lifecycle_->hindrance());
    if (head.path == "/metrics") return metrics(head);
    if (head.path == "/.well-known/jwks.json") return {200, "application/json", api->key_set()};
    for (const web::Asset& asset : web::assets()) {
      const bool exact = asset.path == head.path;
      if (!exact && !is_page_with_slash(asset, head.path)) continue;
      if (asset.for_operators && audience_ == Audience::kPlayers) throw only_for_operators();
      return exact ? asset_response(asset, head) : redirect_to(asset);
    }
    if (head.path == "/") return list_of_methods(*api, audience_);
  }
  throw find_method(api, head.path, audience_).error();
}

Response Router::metrics(const RequestHead& head) const {
  if (audience_ == Audience::kPlayers) throw only_for_operators();
  if (audience_ == Audience::kEveryone) lifecycle_->api()->admit_operator(head.credentials());
  telemetry::set_ready(lifecycle_->hindrance().empty());
  return {200, "text/plain; version=0.0.4; charset=utf-8", telemetry::metrics_text()};
}

}  // namespace stonecutter::net
