#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "evidence/jwt.h"
#include "service/game_parts.h"

namespace stonecutter::service {

struct Rate {
  int per_second = 0;  // 0 for no limit.
  int burst = 0;
};

// For each game.
struct StockTargets {
  int per_band = 200;
  // Over all the bands below 150 together. Every run starts there, so they wear out first.
  int easy = 1'000;
  int reserved_per_band = 50;
};

// A studio's own accounts, which it vouches for with a JWT.
struct IdentityProvider {
  evidence::KeySet keys;
  std::string issuer;
  std::string audience;
};

struct Options {
  std::vector<GameParts> games;
  StandInMaker make_stand_in;

  std::string admin_token;
  // If any are given, they stand in for the store's: see Keyring.
  std::vector<std::string> token_keys;
  std::vector<std::string> signing_keys;
  int token_lifetime_seconds = 24 * 60 * 60;

  std::string issuer = "stonecutter";
  std::optional<IdentityProvider> identity_provider;
  bool require_identity = false;
  bool hold_flagged = false;
  int keep_moves_days = 0;  // 0 for ever.

  bool rate_limit = true;
  Rate player_rate{20, 100};
  Rate address_rate{100, 500};
  Rate sign_up_rate{2, 200};
  Rate link_code_rate{1, 10};
  // One event of a race can be due on thousands of an address's streams.
  Rate event_rate{5'000, 200};

  bool generator = true;
  StockTargets stock;
  std::uint64_t seed = 0;  // For dealing and generating. Never for secrets or ids.

  [[nodiscard]] Rate in_force(Rate rate) const { return rate_limit ? rate : Rate{}; }
};

}  // namespace stonecutter::service
