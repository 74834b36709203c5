#pragma once

#include "service/api/gate.h"
#include "service/ports/store.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::service {

// The store's keys for tokens. The first start makes one.
Task<std::vector<KeyRecord>> load_token_keys(Store& store);

// The handlers of PlayerService.
class Accounts {
 public:
  struct Options {
    std::chrono::seconds token_lifetime;
    Rate sign_up_rate;
  };

  Accounts(Store& store, const Tokens& tokens, const Clock& clock, const Options& options);

  Task<v1::SignInResponse> sign_in(const Caller& caller, const v1::SignInRequest& request);
  Task<v1::GetPlayerResponse> get_player(const Caller& caller, const v1::GetPlayerRequest& request);
  Task<v1::UpdatePlayerResponse> update_player(const Caller& caller,
                                               const v1::UpdatePlayerRequest& request);

 private:
  // Nothing if another call created the device first.
  Task<std::optional<DeviceRecord>> sign_up(std::string secret_hash, std::string display_name);
  Task<v1::Player> player(Id id);

  Store* store_;
  const Tokens* tokens_;
  const Clock* clock_;
  std::chrono::seconds token_lifetime_;
  RateLimiter sign_ups_;
};

}  // namespace stonecutter::service
