#include "service/identity/identities.h"

#include "evidence/crypto.h"
#include "service/identity/identity_claims.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

Identities::Identities(std::optional<IdentityProvider> provider, const Clock& clock)
    : clock_(&clock) {
  if (provider) trusted_ = std::make_unique<Trusted>(*provider, clock);
}

Task<std::string> Identities::subject_of(std::string token) {
  const auto refusal = [](Reason reason, const std::string& why) {
    return Refusal(reason, rules::Fault{"identityToken", why});
  };
  if (!trusted_)
    throw refusal(Reason::kInvalidField,
                  "this server trusts no identity provider; send a deviceSecret");
  const ProviderKeys::Keys keys = trusted_->keys.current();
  auto claims = keys ? keys->verify(token, {}) : tl::unexpected<std::string>("");
  if (!claims && !(keys && keys->has_key_named_in(token))) {
    const ProviderKeys::Keys newer = co_await trusted_->keys.newer_than(keys);
    if (!newer) {
      throw Refusal(Reason::kIdentityUnavailable,
                    "the server has yet to get the identity provider's keys; try again shortly",
                    std::chrono::seconds(2));
    }
    if (newer != keys) claims = newer->verify(token, {});
  }
  auto subject = claims.and_then(
      [&](const std::string& text) { return subject_in(text, trusted_->provider, clock_->now()); });
  if (!subject) throw refusal(Reason::kIdentityInvalid, subject.error());
  co_return std::move(*subject);
}

std::string Identities::device_hash(const std::string& subject) const {
  if (!trusted_) return {};
  return evidence::sha256("stonecutter.identity:" + evidence::sha256(trusted_->provider.issuer) +
                          subject);
}

Task<bool> Identities::keep_keys_fresh() { return trusted_->keys.read_if_due(); }

void Identities::stop() {
  if (trusted_) trusted_->keys.stop();
}

}  // namespace stonecutter::service
