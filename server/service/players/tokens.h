#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/ports/records.h"

namespace stonecutter::service {

struct Claims {
  Id player = kNoId;
  Id device = kNoId;
  Time expires;
};

// Signs and checks players' tokens with HMAC-SHA256, so that a call costs no look-up. Any thread
// may call it.
class Tokens {
 public:
  // The last key signs; all of them are accepted. There must be one.
  Tokens(std::vector<KeyRecord> keys, const Clock& clock);

  [[nodiscard]] std::string sign(const Claims& claims) const;
  // Nothing unless this server signed exactly this text.
  [[nodiscard]] std::optional<Claims> read(std::string_view token) const;
  [[nodiscard]] bool has_expired(const Claims& claims) const {
    return clock_->now() >= claims.expires;
  }

 private:
  std::vector<KeyRecord> keys_;
  const Clock* clock_;
};

}  // namespace stonecutter::service
