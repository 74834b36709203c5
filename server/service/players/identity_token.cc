#include "service/players/identity_token.h"

#include <algorithm>

#include "evidence/claims.h"
#include "service/support/refusal.h"

namespace stonecutter::service {
namespace {

// The provider's clock may be ahead of ours by this much.
constexpr std::int64_t kSkewSeconds = 60;

[[noreturn]] void refuse(const std::string& why) {
  throw Refusal(Reason::kIdentityInvalid, rules::Fault{"identityToken", why});
}

}  // namespace

std::string subject_of(const IdentityProvider& provider, const std::string& token, Time now) {
  const auto& [keys, issuer, audience] = provider;
  const auto text = keys.verify(token, {});
  if (!text) refuse(text.error());
  const evidence::Json claims = evidence::object_in(*text);
  const std::int64_t seconds =
      std::chrono::floor<std::chrono::seconds>(now).time_since_epoch().count();
  // Iterating over a single value gives that value, so this takes one audience or a list.
  const evidence::Json audiences = claims.value("aud", evidence::Json());
  if (evidence::text_in(claims, "iss") != issuer) refuse("it is from another issuer");
  if (std::find(audiences.begin(), audiences.end(), audience) == audiences.end())
    refuse("it is for another audience");
  if (evidence::number_in(claims, "exp").value_or(0) <= seconds)
    refuse("it has expired, or has no exp; get a new one");
  if (evidence::number_in(claims, "nbf").value_or(0) > seconds + kSkewSeconds)
    refuse("it is not valid yet");
  std::string subject = evidence::text_in(claims, "sub");
  if (subject.empty()) refuse("it has no sub");
  return subject;
}

}  // namespace stonecutter::service
