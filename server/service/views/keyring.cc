#include "service/views/keyring.h"

#include <algorithm>

#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

Keyring::Keyring(const std::vector<std::string>& token_keys,
                 const std::vector<std::string>& signing_keys)
    : signing_keys_given_(!signing_keys.empty()) {
  for (const std::string& secret : token_keys) {
    // The same on every server that is given it, and below all of the store's.
    const int id =
        -1 - static_cast<int>(evidence::word_at(evidence::sha256(secret), 0) & INT32_MAX);
    const KeyRecord key{id, KeyPurpose::kTokens, secret};
    token_keys_.try_emplace(id, key);
    if (!given_token_key_) given_token_key_ = key;
  }
  for (const std::string& secret : signing_keys)
    signing_keys_.try_emplace(-std::ssize(signing_keys_), secret);
}

void Keyring::apply(const Changes& changes) {
  for (const KeyRecord& key : changes.keys) {
    const std::scoped_lock lock(mutex_);
    last_id_ = std::max(last_id_, key.id);
    if (is_given(key.purpose)) continue;
    if (key.purpose == KeyPurpose::kTokens) token_keys_.try_emplace(key.id, key);
    if (key.purpose == KeyPurpose::kEvidence) signing_keys_.try_emplace(key.id, key.secret);
    if (key.purpose == KeyPurpose::kIdentities && identities_key_.empty())
      identities_key_ = key.secret;
  }
}

// If another server adds a key at the same moment, both go on with the one that won.
Task<> Keyring::complete(Feed& feed) {
  while (const auto purpose = missing()) co_await feed.commit({next_key(*purpose)});
}

AddKey Keyring::next_key(KeyPurpose purpose) const {
  if (is_given(purpose)) {
    throw Refusal(Reason::kKeysInFiles,
                  "this server's keys come from files; rotate them there and restart it");
  }
  std::string secret = purpose == KeyPurpose::kEvidence ? evidence::SigningKey::generate()
                                                        : evidence::random_bytes(32);
  const std::shared_lock lock(mutex_);
  return {{last_id_ + 1, purpose, std::move(secret)}};
}

KeyRecord Keyring::newest_token_key() const {
  const std::shared_lock lock(mutex_);
  return given_token_key_ ? *given_token_key_ : token_keys_.rbegin()->second;
}

std::string Keyring::token_key(std::int64_t id) const {
  const std::shared_lock lock(mutex_);
  const auto found = token_keys_.find(id);
  return found != token_keys_.end() ? found->second.secret : "";
}

std::string Keyring::keyed_hash(std::string_view bytes) const {
  const std::shared_lock lock(mutex_);
  return evidence::hmac_sha256(identities_key_, bytes);
}

evidence::SigningKey Keyring::signing_key() const {
  const std::shared_lock lock(mutex_);
  return signing_keys_.rbegin()->second;
}

std::string Keyring::published() const {
  const std::shared_lock lock(mutex_);
  std::string keys;
  for (const auto& [id, key] : signing_keys_) keys += (keys.empty() ? "" : ",") + key.public_jwk();
  return R"({"keys":[)" + keys + "]}";
}

std::optional<KeyPurpose> Keyring::missing() const {
  const std::shared_lock lock(mutex_);
  if (token_keys_.empty()) return KeyPurpose::kTokens;
  if (signing_keys_.empty()) return KeyPurpose::kEvidence;
  if (identities_key_.empty()) return KeyPurpose::kIdentities;
  return std::nullopt;
}

bool Keyring::is_given(KeyPurpose purpose) const {
  return (purpose == KeyPurpose::kTokens && given_token_key_) ||
         (purpose == KeyPurpose::kEvidence && signing_keys_given_);
}

}  // namespace stonecutter::service
