#include "service/views/admin_tokens.h"

#include <algorithm>
#include <mutex>

#include "evidence/crypto.h"
#include "evidence/encoding.h"

namespace stonecutter::service {

// It spares a player's token the hashing, and lets a scanner of secrets know one.
constexpr std::string_view kAdminTokenPrefix = "sta1.";

void AdminTokens::apply(const Changes& changes) {
  if (!changes.admin_tokens) return;
  const std::scoped_lock lock(mutex_);
  by_hash_.clear();
  for (const AdminTokenRecord& token : *changes.admin_tokens)
    by_hash_.emplace(token.token_hash, token);
}

std::optional<AdminTokenRecord> AdminTokens::find(std::string_view token) const {
  if (!own_.empty() && evidence::same_secret(token, own_))
    return AdminTokenRecord{std::string(kOwnName), AdminRole::kFull};
  if (!token.starts_with(kAdminTokenPrefix)) return std::nullopt;
  const std::string hash = hash_of(token);
  const std::shared_lock lock(mutex_);
  const auto found = by_hash_.find(hash);
  return found != by_hash_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<AdminTokenRecord> AdminTokens::named() const {
  const std::shared_lock lock(mutex_);
  std::vector<AdminTokenRecord> tokens;
  tokens.reserve(by_hash_.size());
  for (const auto& [hash, token] : by_hash_) tokens.push_back(token);
  std::ranges::sort(tokens, {}, &AdminTokenRecord::name);
  return tokens;
}

std::string AdminTokens::new_token() {
  return std::string(kAdminTokenPrefix) + evidence::to_hex(evidence::random_bytes(32));
}

std::string AdminTokens::hash_of(std::string_view token) { return evidence::sha256(token); }

}  // namespace stonecutter::service
