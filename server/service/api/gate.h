#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "service/api/rate_limiter.h"
#include "service/players/tokens.h"

namespace stonecutter::service {

enum class Access : std::uint8_t { kAnyone, kPlayer, kAdmin };

// What a transport knows of who is calling.
struct Credentials {
  std::string authorization;
  std::string address;  // What rates are counted by where there is no player.
};

struct Caller {
  Id player = kNoId;  // Set for Access::kPlayer.
  std::string address;
};

// Decides who may call, and how often. Any thread may call it.
class Gate {
 public:
  struct Options {
    std::string admin_token;
    Rate player_rate;
    Rate address_rate;
  };

  Gate(const Tokens& tokens, const Clock& clock, Options options);

  // Throws a Refusal if the caller may not.
  Caller admit(Access access, const Credentials& credentials);

  [[nodiscard]] bool is_admin(std::string_view authorization) const;

 private:
  [[nodiscard]] Id authenticate(Access access, const Credentials& credentials) const;

  const Tokens* tokens_;
  std::string admin_token_;
  RateLimiter by_player_;
  RateLimiter by_address_;
};

}  // namespace stonecutter::service
