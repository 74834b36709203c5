#pragma once

#include <chrono>
#include <functional>

#include "../outbox/outbox.h"
#include "session.h"

namespace stonecutter::sdk {

// What a job has to work with. The defaults are for one that blocks its caller.
struct Context {
  Session& session;
  Outbox& outbox;
  Cutoff cutoff;
  // Runs a callback of the game's where the game expects it.
  std::function<void(std::function<void()>)> deliver = [](const auto& callback) { callback(); };
  // Lets later calls go ahead of this one, which will last.
  std::function<Result<void>()> step_aside = [] { return Result<void>(); };

  void restart_deadline() {
    cutoff.deadline = std::chrono::steady_clock::now() + session.channel().options().deadline;
  }

  template <typename Response>
  Result<Response> call_as_player(std::string_view method,
                                  const google::protobuf::MessageLite& request) {
    Login login = session.login();
    return session.call_as<Response>(login, method, request, cutoff);
  }
};

}  // namespace stonecutter::sdk
