#include "service/players/tokens.h"

#include <algorithm>
#include <array>
#include <utility>

#include "evidence/crypto.h"
#include "evidence/encoding.h"

namespace stonecutter::service {
namespace {

// A token is this prefix, then in base64url four big-endian words and their signature.
constexpr std::string_view kPrefix = "st1.";
using Words = std::array<std::int64_t, 4>;

std::string bytes_of(const Words& words) {
  std::string bytes;
  for (const std::int64_t word : words) {
    for (int shift = 56; shift >= 0; shift -= 8) bytes.push_back(static_cast<char>(word >> shift));
  }
  return bytes;
}

Words words_of(std::string_view bytes) {
  Words words{};
  for (std::size_t i = 0; i < sizeof(Words); ++i) {
    words[i / 8] = (words[i / 8] << 8) | static_cast<unsigned char>(bytes[i]);
  }
  return words;
}

}  // namespace

Tokens::Tokens(std::vector<KeyRecord> keys, const Clock& clock)
    : keys_(std::move(keys)), clock_(&clock) {}

std::string Tokens::sign(const Claims& claims) const {
  const KeyRecord& key = keys_.back();
  const std::string body =
      bytes_of({key.id, claims.player, claims.device, claims.expires.time_since_epoch().count()});
  return std::string(kPrefix) +
         evidence::to_base64url(body + evidence::hmac_sha256(key.secret, body));
}

std::optional<Claims> Tokens::read(std::string_view token) const {
  if (!token.starts_with(kPrefix) || token.ends_with('=')) return std::nullopt;
  const std::string bytes = evidence::from_base64url(token.substr(kPrefix.size())).value_or("");
  if (bytes.size() <= sizeof(Words)) return std::nullopt;
  const std::string_view body = std::string_view(bytes).substr(0, sizeof(Words));
  const std::string_view signature = std::string_view(bytes).substr(sizeof(Words));
  const auto [key_id, player, device, expires] = words_of(body);
  const auto key = std::ranges::find(keys_, key_id, &KeyRecord::id);
  if (key == keys_.end() ||
      !evidence::same_secret(signature, evidence::hmac_sha256(key->secret, body))) {
    return std::nullopt;
  }
  return Claims{player, device, Time(Time::duration(expires))};
}

}  // namespace stonecutter::service
