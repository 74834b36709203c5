#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "stonecutter/channel.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::sdk {

// All empty before the first sign-in.
struct Login {
  std::string player_id;
  std::string token;
  std::string device_secret;  // Empty if the token cannot be renewed.
};

// One sign-in, perhaps still to come. A call holds its own, so no later one changes whom it is for.
struct Account {
  const std::uint64_t number = 0;  // Higher was asked for later.
  // The authenticator guards these two.
  Result<Login> login;
  std::vector<std::function<void(const std::string&)>> awaiting_player;
};

// A channel, and who is signed in on it. Any thread may call it.
class Authenticator {
 public:
  explicit Authenticator(Channel channel) : channel_(std::move(channel)) {}

  Channel& channel() { return channel_; }
  // Of the sign-ins that succeeded, the last that was asked for.
  [[nodiscard]] std::shared_ptr<Account> current() const;
  // For sign_in. Its login is an error until that succeeds.
  std::shared_ptr<Account> new_account();
  [[nodiscard]] Result<Login> login(const Account& account) const;
  // Gives `use` the player's id, now or as the sign-in succeeds. It must not call the
  // authenticator.
  void with_player(Account& account, std::function<void(const std::string&)> use);

  Result<v1::SignInResponse> sign_in(const std::shared_ptr<Account>& account,
                                     const v1::SignInRequest& request, const Cutoff& cutoff);

  // Calls `attempt` with the account's token, and once more with a new one if that is refused.
  auto with_token(Account& account, const Cutoff& cutoff, const auto& attempt) {
    return login(account).and_then([&](const Login& known) {
      auto reply = attempt(known.token);
      if (reply || reply.error().code != v1::CODE_UNAUTHENTICATED || known.device_secret.empty())
        return reply;
      return renew(account, known, cutoff).and_then([&](const std::string& token) {
        return attempt(token);
      });
    });
  }

 private:
  // Gives the new token.
  Result<std::string> renew(Account& account, const Login& old, const Cutoff& cutoff);

  Channel channel_;
  mutable std::mutex mutex_;
  std::uint64_t last_number_ = 0;
  std::shared_ptr<Account> current_ = std::make_shared<Account>();
};

}  // namespace stonecutter::sdk
