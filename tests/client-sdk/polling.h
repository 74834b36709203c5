#pragma once

#include <chrono>
#include <optional>
#include <utility>

#include "stonecutter/client.h"
#include "support/waiting.h"

namespace stonecutter::test {

// With these a call that waits for its deadline, where it should not, hangs its test.
inline Options endless_patience(int max_attempts = 1) {
  using namespace std::chrono_literals;
  return {.deadline = 1h, .attempt_timeout = 1h, .max_attempts = max_attempts, .first_pause = 2ms};
}

void poll_until(Client& client, const auto& condition) {
  wait_until([&] {
    client.poll();
    return condition();
  });
}

// A callback that stores its result.
template <typename T>
auto into(std::optional<Result<T>>& slot) {
  return [&slot](Result<T> result) { slot = std::move(result); };
}

template <typename T>
Result<T> finish(Client& client, Pending<T> call) {
  std::optional<Result<T>> result;
  std::move(call).then(into(result));
  poll_until(client, [&] { return result.has_value(); });
  return std::move(*result);
}

}  // namespace stonecutter::test
