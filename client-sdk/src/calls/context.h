#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "../outbox/outbox.h"
#include "authenticator.h"
#include "stonecutter/pending.h"

namespace stonecutter::sdk {

// What a job has to work with. The defaults are for one that blocks its caller.
struct Context {
  Authenticator& authenticator;
  Outbox& outbox;
  // Whom the call was made for.
  std::shared_ptr<Account> account;
  Cutoff cutoff;
  // Puts a job for the same player at the head of the queue. It outlives this call, unreported.
  std::function<void(Job<void>)> follow_up;
  // Runs a callback of the game's where the game expects it.
  std::function<void(std::function<void()>)> deliver = [](const auto& callback) { callback(); };
  // Lets later calls go ahead of this one, which will last.
  std::function<Result<void>()> step_aside = [] { return Result<void>(); };

  void restart_deadline() {
    cutoff.deadline = std::chrono::steady_clock::now() + authenticator.channel().options().deadline;
  }

  template <typename Response>
  Result<Response> call_as_player(std::string_view method,
                                  const google::protobuf::MessageLite& request) {
    return authenticator.with_token(*account, cutoff, [&](std::string_view token) {
      return authenticator.channel().call<Response>(method, request, token, cutoff);
    });
  }
};

}  // namespace stonecutter::sdk
