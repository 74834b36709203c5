#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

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

// Where an identity provider's public keys are read from.
struct KeySource {
  struct Copy {
    std::string jwks;
    std::chrono::seconds fresh_for;
  };

  // It may block until it is asked to stop. What it throws is logged.
  std::function<Copy(const std::stop_token&)> read;
  // The least time between two reads that tokens ask for by naming an unknown key.
  std::chrono::seconds rest{};
};

struct ClaimValue {
  std::string claim;  // Dots lead into nested objects.
  std::string value;
};

// A studio's own accounts, which it vouches for with a JWT.
struct IdentityProvider {
  KeySource keys;
  std::string issuer;  // It is part of every account's key.
  std::vector<std::string> audiences;
  std::vector<std::string> issuer_aliases;
  // Each claim that is named must have one of the values given for it.
  std::vector<ClaimValue> required;
  std::vector<ClaimValue> forbidden;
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
  int keep_bans_days = 365;  // Of an identity that has left its player.
  std::function<bool(std::string_view)> is_blocked_name;  // May be null.
  bool hold_flagged = false;
  std::vector<std::string> detect_solvers_in;  // Studios' games whose results fair play judges.
  int keep_moves_days = 0;                     // 0 for ever.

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
