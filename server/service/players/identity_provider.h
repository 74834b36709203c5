#pragma once

#include <string>

#include "evidence/jwt.h"
#include "service/ports/clock.h"

namespace stonecutter::service {

// A studio's own accounts, which it vouches for with a JWT.
struct IdentityProvider {
  evidence::KeySet keys;
  std::string issuer;
  std::string audience;

  // Throws a Refusal that says why the token will not do.
  [[nodiscard]] std::string subject_of(const std::string& token, Time now) const;
};

}  // namespace stonecutter::service
