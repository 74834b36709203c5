#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../outbox/outbox.h"
#include "stonecutter/channel.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::sdk {

// All empty before the first sign-in. After one that did not reach the server it has no token.
struct Login {
  std::string player_id;
  std::string token;
  // What gets another token, if anything does.
  std::optional<v1::SignInRequest> renewal;
};

// One sign-in, perhaps still to come. A call holds its own, so no later one changes whom it is for.
struct Account {
  const std::uint64_t number = 0;  // Higher was asked for later.
  const std::string fingerprint;
  // The authenticator guards these three.
  Result<Login> login;
  // Whose its moves are: see known_players.h.
  std::string owner;
  std::vector<std::function<void(const std::string&)>> awaiting_owner;
};

// A channel, and who is signed in on it, which it has the outbox remember. Any thread may call it.
class Authenticator {
 public:
  Authenticator(Channel channel, Outbox& outbox) : channel_(std::move(channel)), outbox_(&outbox) {}

  Channel& channel() { return channel_; }
  // Of the sign-ins that succeeded, the last that was asked for. Until one has, it is an account
  // with no token: for whoever was last asked for, or else for the outbox's last player.
  [[nodiscard]] std::shared_ptr<Account> current() const;
  // For sign_in. Its login is an error until that has been tried.
  std::shared_ptr<Account> new_account(const v1::SignInRequest& request);
  [[nodiscard]] Result<Login> login(const Account& account) const;
  [[nodiscard]] std::string owner(const Account& account) const;
  // Gives `use` the owner, now or once that is known. It must not call the authenticator.
  void with_owner(Account& account, std::function<void(const std::string&)> use);

  void outbox_opened();
  Result<v1::SignInResponse> sign_in(const std::shared_ptr<Account>& account,
                                     const v1::SignInRequest& request, const Cutoff& cutoff);
  // The account's login, after another try at a sign-in that did not reach the server.
  Result<Login> finish_sign_in(Account& account, const Cutoff& cutoff);
  Result<v1::LinkIdentityResponse> link_identity(Account& account,
                                                 const v1::LinkIdentityRequest& request,
                                                 const Cutoff& cutoff);
  void player_deleted(Account& account);

  // Calls `attempt` with the account's token, and once more with a new one if that is refused.
  auto with_token(Account& account, const Cutoff& cutoff, const auto& attempt) {
    return finish_sign_in(account, cutoff).and_then([&](const Login& known) {
      auto reply = attempt(known.token);
      if (reply || !is_about_the_token(reply.error()) || !known.renewal) return reply;
      return renew(account, known, cutoff).and_then([&](const Login& fresh) {
        return attempt(fresh.token);
      });
    });
  }

 private:
  static bool is_about_the_token(const Error& error) {
    return error.code == v1::CODE_UNAUTHENTICATED && error.reason != "IDENTITY_INVALID";
  }

  Result<Login> renew(Account& account, const Login& old, const Cutoff& cutoff);

  // These need the lock.
  [[nodiscard]] bool is_signed_in() const { return !current_->login->token.empty(); }
  void stand_in_for(const std::string& owner);
  void admit(Account& account, const Login& fresh, const std::string& fingerprint);
  void sign_in_failed(const std::shared_ptr<Account>& account, const v1::SignInRequest& request,
                      const Error& error);

  Channel channel_;
  Outbox* outbox_;
  mutable std::mutex mutex_;
  std::uint64_t last_number_ = 0;
  std::shared_ptr<Account> current_ = std::make_shared<Account>();
};

}  // namespace stonecutter::sdk
