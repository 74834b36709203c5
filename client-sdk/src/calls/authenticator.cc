#include "authenticator.h"

#include "backoff.h"

namespace stonecutter::sdk {
namespace {

constexpr std::string_view kSignIn = "PlayerService/SignIn";

tl::unexpected<Error> not_signed_in(const std::string& cause) {
  return tl::unexpected(
      Error{v1::CODE_UNAUTHENTICATED, "the sign-in ahead of this call failed: " + cause});
}

}  // namespace

std::shared_ptr<Account> Authenticator::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

std::shared_ptr<Account> Authenticator::new_account() {
  const std::scoped_lock lock(mutex_);
  return std::make_shared<Account>(Account{++last_number_, not_signed_in("it was not sent")});
}

Result<Login> Authenticator::login(const Account& account) const {
  const std::scoped_lock lock(mutex_);
  return account.login;
}

void Authenticator::with_player(Account& account, std::function<void(const std::string&)> use) {
  const std::scoped_lock lock(mutex_);
  if (account.login) {
    use(account.login->player_id);
  } else {
    account.awaiting_player.push_back(std::move(use));
  }
}

Result<v1::SignInResponse> Authenticator::sign_in(const std::shared_ptr<Account>& account,
                                                  const v1::SignInRequest& request,
                                                  const Cutoff& cutoff) {
  auto response = channel_.call<v1::SignInResponse>(kSignIn, request, {}, cutoff);
  const std::scoped_lock lock(mutex_);
  // Calls made since it was canceled are for the player before, who must stay signed in.
  if (cutoff.stop.stop_requested()) response = canceled();
  if (!response) {
    account->login = not_signed_in(response.error().message);
    return response;
  }
  const Login fresh{response->player().id(), response->token(),
                    request.identity_token().empty() ? request.device_secret() : ""};
  account->login = fresh;
  for (const auto& use : std::exchange(account->awaiting_player, {})) use(fresh.player_id);
  if (account->number > current_->number) {
    // The same player's calls that are under way may hold a token that cannot be renewed.
    if (current_->login->player_id == fresh.player_id) current_->login = fresh;
    current_ = account;
  }
  return response;
}

Result<std::string> Authenticator::renew(Account& account, const Login& old, const Cutoff& cutoff) {
  v1::SignInRequest request;
  request.set_device_secret(old.device_secret);
  // A renewal must never bring a deleted player back as a new one.
  request.set_existing_only(true);
  const auto response = channel_.call<v1::SignInResponse>(kSignIn, request, {}, cutoff);
  if (!response) return tl::unexpected(response.error());
  if (response->player().id() != old.player_id) {
    return tl::unexpected(Error{v1::CODE_UNAUTHENTICATED,
                                "this device's secret is now another player's; sign in again"});
  }
  const std::scoped_lock lock(mutex_);
  account.login->token = response->token();
  return response->token();
}

}  // namespace stonecutter::sdk
