#include "service/identity/identity_claims.h"

#include <algorithm>

#include "evidence/claims.h"

namespace stonecutter::service {
namespace {

using evidence::Json;

// The provider's clock may be ahead of ours by this much.
constexpr std::int64_t kSkewSeconds = 60;

// Null if there is none. A name may have dots of its own, as Auth0's URLs do.
const Json* claim_at(const Json& object, std::string_view path) {  // NOLINT(misc-no-recursion)
  if (!object.is_object()) return nullptr;
  for (const auto& [name, value] : object.items()) {
    if (path == name) return &value;
    if (!path.starts_with(name + ".")) continue;
    if (const Json* inner = claim_at(value, path.substr(name.size() + 1))) return inner;
  }
  return nullptr;
}

// Or one of its items has, if it is a list. Providers write true and "true" alike.
bool has_value(const Json& claims, std::string_view path, const std::string& wanted) {
  const auto is_wanted = [&](const Json& own) {
    return (own.is_string() ? own.get<std::string>() : own.dump()) == wanted;
  };
  const Json* claim = claim_at(claims, path);
  if (claim == nullptr) return false;
  return claim->is_array() ? std::any_of(claim->begin(), claim->end(), is_wanted)
                           : is_wanted(*claim);
}

std::optional<std::string> broken_rule(const Json& claims, const IdentityProvider& provider) {
  const auto holds = [&](const ClaimValue& own) { return has_value(claims, own.claim, own.value); };
  for (const ClaimValue& rule : provider.required) {
    const auto meets_it = [&](const ClaimValue& own) {
      return own.claim == rule.claim && holds(own);
    };
    if (std::ranges::none_of(provider.required, meets_it))
      return "its " + rule.claim + " is not what this server requires";
  }
  const auto found = std::ranges::find_if(provider.forbidden, holds);
  if (found == provider.forbidden.end()) return std::nullopt;
  return "its " + found->claim + " is " + found->value + ", which this server does not take";
}

}  // namespace

tl::expected<std::string, std::string> subject_in(const std::string& text,
                                                  const IdentityProvider& provider, Time now) {
  using Failure = tl::unexpected<std::string>;
  const Json claims = evidence::object_in(text);
  const std::int64_t seconds =
      std::chrono::floor<std::chrono::seconds>(now).time_since_epoch().count();
  const std::string issuer = evidence::text_in(claims, "iss");
  const auto is_audience = [&](const std::string& own) { return has_value(claims, "aud", own); };
  if (issuer != provider.issuer && std::ranges::count(provider.issuer_aliases, issuer) == 0)
    return Failure("it is from another issuer");
  if (std::ranges::none_of(provider.audiences, is_audience))
    return Failure("it is for another audience");
  if (evidence::number_in(claims, "exp").value_or(0) <= seconds)
    return Failure("it has expired, or has no exp; get a new one");
  if (evidence::number_in(claims, "nbf").value_or(0) > seconds + kSkewSeconds)
    return Failure("it is not valid yet");
  if (auto why = broken_rule(claims, provider)) return Failure(std::move(*why));
  std::string subject = evidence::text_in(claims, "sub");
  if (subject.empty()) return Failure("it has no sub");
  return subject;
}

}  // namespace stonecutter::service
