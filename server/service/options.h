#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "service/api/rate_limiter.h"
#include "service/catalogue/stock_plan.h"
#include "service/players/identity_provider.h"

namespace stonecutter::service {

struct Options {
  std::string admin_token;
  // If any are given, they stand in for the store's: see Keyring.
  std::vector<std::string> token_keys;
  std::vector<std::string> signing_keys;
  int token_lifetime_seconds = 24 * 60 * 60;

  std::string issuer = "stonecutter";
  std::optional<IdentityProvider> identity_provider;
  bool require_identity = false;
  bool hold_flagged = false;

  bool rate_limit = true;
  Rate player_rate{20, 100};
  Rate address_rate{100, 500};
  Rate sign_up_rate{2, 200};
  Rate link_code_rate{1, 10};

  bool generator = true;
  StockTargets stock;
  std::uint64_t seed = 0;  // For dealing and generating. Never for secrets or ids.

  [[nodiscard]] Rate in_force(Rate rate) const { return rate_limit ? rate : Rate{}; }
};

}  // namespace stonecutter::service
