#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "service/ports/keys.h"

// Players' tokens are signed with HMAC-SHA256, so that checking one costs no look-up.
namespace stonecutter::service {

class Keyring;

struct Claims {
  Id player = kNoId;
  Id device = kNoId;
  std::int64_t generation = 0;
  bool known = false;  // It signed in through the identity provider.
  Time expires;
  std::int64_t last_ending = 0;  // Restrictions::last_ending, as it was signed.
};

std::string sign_token(const Claims& claims, const Keyring& keys);

// Nothing unless this server signed exactly this text.
std::optional<Claims> read_token(std::string_view token, const Keyring& keys);

}  // namespace stonecutter::service
