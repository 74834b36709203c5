#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "service/api/rate_limiter.h"
#include "service/catalogue/stock_plan.h"

namespace stonecutter::service {

struct Options {
  std::string admin_token;
  int token_lifetime_seconds = 24 * 60 * 60;

  bool rate_limit = true;
  Rate player_rate{20, 100};
  Rate address_rate{100, 500};
  Rate sign_up_rate{2, 200};

  bool generator = true;
  StockTargets stock;
  std::uint64_t seed = 0;  // For dealing and generating. Never for secrets or ids.
};

}  // namespace stonecutter::service
