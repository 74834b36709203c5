#include "authenticator.h"

#include "backoff.h"
#include "credential.h"

namespace stonecutter::sdk {
namespace {

constexpr std::string_view kSignIn = "PlayerService/SignIn";

tl::unexpected<Error> not_signed_in(const std::string& cause) {
  return tl::unexpected(
      Error{v1::CODE_UNAUTHENTICATED, "the sign-in ahead of this call failed: " + cause});
}

// An error with no reason is a proxy's or our own, such as a hotel's page or its certificate.
bool is_unanswered(const Error& error) {
  return error.code != v1::CODE_CANCELED &&
         (error.reason.empty() || worth_retrying(error) || error.code == v1::CODE_INTERNAL);
}

// A provider's token is soon out of date, so only a secret is kept.
Login login_from(const v1::SignInRequest& request, const v1::SignInResponse& response) {
  Login login{response.player().id(), response.token()};
  if (request.identity_token().empty())
    login.renewal.emplace().set_device_secret(request.device_secret());
  return login;
}

void set_owner(Account& account, const std::string& owner) {
  account.owner = owner;
  for (const auto& use : std::exchange(account.awaiting_owner, {})) use(owner);
}

}  // namespace

std::shared_ptr<Account> Authenticator::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

std::shared_ptr<Account> Authenticator::new_account(const v1::SignInRequest& request) {
  const std::string fingerprint = fingerprint_of(request);
  const std::scoped_lock lock(mutex_);
  // Only the server knows whose a link code is.
  const std::string owner = request.link_code().empty() ? outbox_->resolve(fingerprint) : "";
  // However this sign-in ends, the game is no longer playing as the outbox's last player.
  if (!is_signed_in() && !owner.empty()) stand_in_for(owner);
  return std::make_shared<Account>(
      Account{++last_number_, fingerprint, not_signed_in("it was not sent"), owner});
}

Result<Login> Authenticator::login(const Account& account) const {
  const std::scoped_lock lock(mutex_);
  return account.login;
}

std::string Authenticator::owner(const Account& account) const {
  const std::scoped_lock lock(mutex_);
  return account.owner;
}

void Authenticator::with_owner(Account& account, std::function<void(const std::string&)> use) {
  const std::scoped_lock lock(mutex_);
  if (account.login || !account.owner.empty()) {
    use(account.owner);
  } else {
    account.awaiting_owner.push_back(std::move(use));
  }
}

void Authenticator::outbox_opened() {
  const std::scoped_lock lock(mutex_);
  if (is_signed_in()) {
    outbox_->remember(current_->fingerprint, current_->owner);
  } else if (current_->owner.empty()) {
    stand_in_for(outbox_->last_owner());
  }
  outbox_->set_last_owner(current_->owner);
}

Result<v1::SignInResponse> Authenticator::sign_in(const std::shared_ptr<Account>& account,
                                                  const v1::SignInRequest& request,
                                                  const Cutoff& cutoff) {
  auto response = channel_.call<v1::SignInResponse>(kSignIn, request, {}, cutoff);
  std::unique_lock lock(mutex_);
  // Calls made since it was canceled are for the player before, who must stay signed in.
  if (cutoff.stop.stop_requested()) response = canceled();
  if (response) {
    const Login fresh = login_from(request, *response);
    if (account->number > current_->number || !is_signed_in()) {
      // The same player's calls that are under way may hold a token that cannot be renewed.
      if (current_->login->player_id == fresh.player_id) current_->login = fresh;
      current_ = account;
    }
    admit(*account, fresh, account->fingerprint);
  } else {
    sign_in_failed(account, request, response.error());
  }
  lock.unlock();
  // A power cut must not bring the player before back. If the disk fails, the next move says so.
  static_cast<void>(outbox_->sync());
  return response;
}

Result<Login> Authenticator::finish_sign_in(Account& account, const Cutoff& cutoff) {
  auto known = login(account);
  return known && known->token.empty() && known->renewal ? renew(account, *known, cutoff) : known;
}

Result<v1::LinkIdentityResponse> Authenticator::link_identity(
    Account& account, const v1::LinkIdentityRequest& request, const Cutoff& cutoff) {
  auto response = with_token(account, cutoff, [&](std::string_view token) {
    return channel_.call<v1::LinkIdentityResponse>("PlayerService/LinkIdentity", request, token,
                                                   cutoff);
  });
  if (!response) return response;
  // The secret is let go, since the token that it would get does not count as known.
  const Login fresh{response->player().id(), response->token()};
  const std::string fingerprint = fingerprint_of_identity(request.identity_token());
  const std::scoped_lock lock(mutex_);
  if (current_->login->player_id == fresh.player_id) current_->login = fresh;
  admit(account, fresh, fingerprint);
  return response;
}

void Authenticator::player_deleted(Account& account) {
  const std::scoped_lock lock(mutex_);
  const std::string player_id = std::exchange(account.owner, {});
  if (current_->owner == player_id) current_->owner.clear();
  outbox_->forget(player_id);
}

Result<Login> Authenticator::renew(Account& account, const Login& old, const Cutoff& cutoff) {
  v1::SignInRequest request = old.renewal.value_or(v1::SignInRequest());
  // A renewal must never bring a deleted player back as a new one.
  if (!old.player_id.empty()) request.set_existing_only(true);
  const auto response = channel_.call<v1::SignInResponse>(kSignIn, request, {}, cutoff);
  if (!response) return tl::unexpected(response.error());
  if (!old.player_id.empty() && response->player().id() != old.player_id) {
    return tl::unexpected(Error{v1::CODE_UNAUTHENTICATED,
                                "this device's secret is now another player's; sign in again"});
  }
  Login fresh = login_from(request, *response);
  const std::scoped_lock lock(mutex_);
  // An identity's token may have come meanwhile, which opens more than a secret's.
  if (account.login->renewal) admit(account, fresh, fingerprint_of(request));
  return fresh;
}

void Authenticator::stand_in_for(const std::string& owner) {
  if (owner == current_->owner) return;
  current_ = std::make_shared<Account>(Account{.number = current_->number, .owner = owner});
  outbox_->set_last_owner(owner);
}

void Authenticator::admit(Account& account, const Login& fresh, const std::string& fingerprint) {
  account.login = fresh;
  outbox_->remember(fingerprint, fresh.player_id);
  set_owner(account, fresh.player_id);
  if (&account == current_.get()) outbox_->set_last_owner(fresh.player_id);
}

void Authenticator::sign_in_failed(const std::shared_ptr<Account>& account,
                                   const v1::SignInRequest& request, const Error& error) {
  account->login = not_signed_in(error.message);
  if (account->fingerprint.empty()) {
    // It named nobody, as when a provider gives no token offline.
    if (!is_signed_in()) set_owner(*account, current_->owner);
  } else if (error.reason == "INVALID_FIELD" && error.field == "deviceSecret") {
    // Nobody can ever sign in with it, so its moves would only fill the outbox.
    if (current_->owner == account->fingerprint) current_->owner.clear();
    account->owner.clear();
    outbox_->forget(account->fingerprint);
  } else if (is_unanswered(error) && !is_signed_in() && !account->owner.empty() &&
             account->owner == current_->owner) {
    const std::string known = outbox_->resolve(account->owner);
    account->login = Login{.player_id = is_fingerprint(known) ? "" : known, .renewal = request};
    current_ = account;
  }
}

}  // namespace stonecutter::sdk
