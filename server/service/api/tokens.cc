#include "service/api/tokens.h"

#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "service/views/keyring.h"

namespace stonecutter::service {

// A token is this prefix, then in base64url six words and their signature.
constexpr std::string_view kPrefix = "st1.";
constexpr std::size_t kBodySize = 6 * sizeof(std::int64_t);

std::string sign_token(const Claims& claims, const Keyring& keys) {
  const KeyRecord key = keys.newest_token_key();
  const std::string body =
      evidence::to_bytes({key.id, claims.player, claims.device, claims.generation,
                          (claims.last_ending << 1) + (claims.known ? 1 : 0),
                          claims.expires.time_since_epoch().count()});
  return std::string(kPrefix) +
         evidence::to_base64url(body + evidence::hmac_sha256(key.secret, body));
}

std::optional<Claims> read_token(std::string_view token, const Keyring& keys) {
  if (!token.starts_with(kPrefix) || token.ends_with('=')) return std::nullopt;
  const std::string bytes = evidence::from_base64url(token.substr(kPrefix.size())).value_or("");
  if (bytes.size() <= kBodySize) return std::nullopt;
  const std::string_view body = std::string_view(bytes).substr(0, kBodySize);
  const auto word = [&](std::size_t index) { return evidence::word_at(body, index); };
  const std::string secret = keys.token_key(word(0));
  if (secret.empty() || !evidence::same_secret(std::string_view(bytes).substr(kBodySize),
                                               evidence::hmac_sha256(secret, body)))
    return std::nullopt;
  return Claims{word(1),     word(2), word(3), (word(4) & 1) != 0, Time(Time::duration(word(5))),
                word(4) >> 1};
}

}  // namespace stonecutter::service
