#pragma once

#include <map>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "service/views/feed.h"

namespace stonecutter::service {

// The tokens that operators hold: the server's own, and the named ones. Any thread may call it.
class AdminTokens final : public View {
 public:
  // What the audit log calls the server's own.
  static constexpr std::string_view kOwnName = "admin";

  explicit AdminTokens(std::string own = {}) : own_(std::move(own)) {}

  void apply(const Changes& changes) override;

  [[nodiscard]] std::optional<AdminTokenRecord> find(std::string_view token) const;
  // By name.
  [[nodiscard]] std::vector<AdminTokenRecord> named() const;

  static std::string new_token();
  static std::string hash_of(std::string_view token);

 private:
  std::string own_;
  mutable std::shared_mutex mutex_;
  std::map<std::string, AdminTokenRecord> by_hash_;
};

}  // namespace stonecutter::service
