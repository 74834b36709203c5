#include "session.h"

namespace stonecutter::sdk {
namespace {

constexpr std::string_view kSignIn = "PlayerService/SignIn";

}  // namespace

Login Session::login() const {
  const std::scoped_lock lock(mutex_);
  return login_;
}

Result<v1::SignInResponse> Session::sign_in(const v1::SignInRequest& request,
                                            const Cutoff& cutoff) {
  auto response = channel_.call<v1::SignInResponse>(kSignIn, request, {}, cutoff);
  if (response) {
    const std::scoped_lock lock(mutex_);
    login_ = {response->player().id(), response->token(),
              request.identity_token().empty() ? request.device_secret() : ""};
  }
  return response;
}

Result<void> Session::renew(Login& login, const Cutoff& cutoff) {
  v1::SignInRequest request;
  request.set_device_secret(login.device_secret);
  // A renewal must never bring a deleted player back as a new one.
  request.set_existing_only(true);
  return channel_.call<v1::SignInResponse>(kSignIn, request, {}, cutoff)
      .map([&](const v1::SignInResponse& response) {
        login.player_id = response.player().id();
        login.token = response.token();
        const std::scoped_lock lock(mutex_);
        // Someone else may have signed in meanwhile.
        if (login_.device_secret == login.device_secret) login_ = login;
      });
}

}  // namespace stonecutter::sdk
