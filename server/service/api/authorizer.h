#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "service/api/rate_limiter.h"
#include "service/api/tokens.h"
#include "service/support/source.h"

namespace stonecutter::service {

class AdminTokens;
class Interruption;
class Keyring;
class Restrictions;

// A banned player keeps only what kAnyPlayer allows: their own data, and their own devices. Any
// admin token has kSupport, and only a full one kAdmin.
enum class Access : std::uint8_t { kAnyone, kAnyPlayer, kPlayer, kSupport, kAdmin };

constexpr bool is_for_operators(Access access) {
  return access == Access::kSupport || access == Access::kAdmin;
}

// What a transport knows of who is calling.
struct Credentials {
  std::string authorization;
  // What shares are counted by, and rates where there is no player.
  std::function<std::string()> address;
};

// The claims are those of the token, where the method needs a player's.
struct Caller : Claims {
  std::function<std::string()> address;
  Source source = Source::kServer;
  Interruption* interruption = nullptr;  // Null for the server's own work.
  std::string actor;  // The name of their admin token, where the method needs one.
};

// Decides who may call, and how often. Any thread may call it.
class Authorizer {
 public:
  struct Options {
    Rate player_rate;
    Rate address_rate;
  };

  Authorizer(const Keyring& keys, const Restrictions& restrictions, const AdminTokens& admin_tokens,
             const Clock& clock, Options options);

  // Throws a Refusal if the caller may not.
  Caller admit(Access access, const Credentials& credentials);

  // Whether it is a full admin token.
  [[nodiscard]] bool is_admin(std::string_view authorization) const;

 private:
  [[nodiscard]] Claims authenticate(Access access, const Credentials& credentials) const;

  const Keyring* keys_;
  const Restrictions* restrictions_;
  const AdminTokens* admin_tokens_;
  const Clock* clock_;
  RateLimiter by_player_;
  RateLimiter by_address_;
};

}  // namespace stonecutter::service
