#pragma once

#include <optional>
#include <string>

#include "service/identity/provider_keys.h"

namespace stonecutter::service {

// The accounts of the identity provider, if the server trusts one. Any thread may call it.
class Identities {
 public:
  Identities(std::optional<IdentityProvider> provider, const Clock& clock);

  // Whom the provider vouches for. Throws a Refusal that says why the token will not do.
  Task<std::string> subject_of(std::string token);
  // What the subject's device is looked up by. Empty without a provider.
  [[nodiscard]] std::string device_hash(const std::string& subject) const;

  // A chore, for a server that has a provider.
  Task<bool> keep_keys_fresh();
  void stop();

 private:
  struct Trusted {
    Trusted(IdentityProvider own, const Clock& clock)
        : provider(std::move(own)), keys(provider.keys, clock) {}

    IdentityProvider provider;
    ProviderKeys keys;
  };

  const Clock* clock_;
  std::unique_ptr<Trusted> trusted_;
};

}  // namespace stonecutter::service
