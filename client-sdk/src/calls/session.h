#pragma once

#include <mutex>
#include <string>
#include <utility>

#include "stonecutter/channel.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::sdk {

// All empty before the first sign-in.
struct Login {
  std::string player_id;
  std::string token;
  std::string device_secret;  // Empty if the token cannot be renewed.
};

// A channel, and who is signed in on it. Any thread may call it.
class Session {
 public:
  explicit Session(Channel channel) : channel_(std::move(channel)) {}

  Channel& channel() { return channel_; }
  [[nodiscard]] Login login() const;

  Result<v1::SignInResponse> sign_in(const v1::SignInRequest& request, const Cutoff& cutoff);

  // Calls `attempt` with the login's token, and once more with a new one if that is refused.
  auto with_token(Login& login, const Cutoff& cutoff, const auto& attempt) {
    auto reply = attempt(login.token);
    if (reply || reply.error().code != v1::CODE_UNAUTHENTICATED || login.device_secret.empty())
      return reply;
    return renew(login, cutoff).and_then([&] { return attempt(login.token); });
  }

  template <typename Response>
  Result<Response> call_as(Login& login, std::string_view method,
                           const google::protobuf::MessageLite& request, const Cutoff& cutoff) {
    return with_token(login, cutoff, [&](std::string_view token) {
      return channel_.call<Response>(method, request, token, cutoff);
    });
  }

 private:
  Result<void> renew(Login& login, const Cutoff& cutoff);

  Channel channel_;
  mutable std::mutex mutex_;
  Login login_;
};

}  // namespace stonecutter::sdk
