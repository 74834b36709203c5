#pragma once

#include <map>
#include <optional>
#include <shared_mutex>
#include <string>
#include <vector>

#include "evidence/jwt.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// The server's keys. The newest of each purpose signs, and all stay valid. Any thread may call it.
class Keyring final : public View {
 public:
  // Keys that are given stand in for all of the store's of that purpose, and the first one signs.
  explicit Keyring(const std::vector<std::string>& token_keys = {},
                   const std::vector<std::string>& signing_keys = {});

  void apply(const Changes& changes) override;

  // Makes the keys that the store lacks, as on the first start.
  Task<> complete(Feed& feed);
  // The write that adds a key. It fails if another has been added meanwhile. Where keys
  // were given it throws a Refusal, since the new one would never be used.
  [[nodiscard]] AddKey next_key(KeyPurpose purpose) const;

  [[nodiscard]] KeyRecord newest_token_key() const;
  // Empty if there is none with this id.
  [[nodiscard]] std::string token_key(std::int64_t id) const;

  // A hash that only this deployment can make, the same for ever.
  [[nodiscard]] std::string keyed_hash(std::string_view bytes) const;

  [[nodiscard]] evidence::SigningKey signing_key() const;
  // The public halves of the signing keys, as a JWKS.
  [[nodiscard]] std::string published() const;

 private:
  [[nodiscard]] std::optional<KeyPurpose> missing() const;
  [[nodiscard]] bool is_given(KeyPurpose purpose) const;

  mutable std::shared_mutex mutex_;
  std::map<std::int64_t, KeyRecord> token_keys_;
  std::map<std::int64_t, evidence::SigningKey> signing_keys_;
  std::string identities_key_;
  int last_id_ = 0;
  std::optional<KeyRecord> given_token_key_;  // The one that signs.
  bool signing_keys_given_;
};

}  // namespace stonecutter::service
