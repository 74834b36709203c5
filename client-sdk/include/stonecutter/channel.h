#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "stonecutter/transport.h"

namespace stonecutter {

struct Options {
  // For a whole call: its wait for earlier calls, its retries and the renewal of its token.
  std::chrono::milliseconds deadline{15'000};
  // For one attempt, so that a lost reply is noticed while there is time to ask again.
  std::chrono::milliseconds attempt_timeout{5'000};
  int max_attempts = 20;
  // The pause before the first retry. Each is about twice the last, or what the server asks for.
  std::chrono::milliseconds first_pause{50};
  // Waits between attempts, on the call's thread. If empty, that sleeps until done or canceled.
  std::function<void(std::chrono::milliseconds)> pause;
  // The longest that the server leaves a stream without a message.
  std::chrono::milliseconds heartbeat{15'000};
  // For Client::connect.
  Trust trust;
};

// What ends a call early.
struct Cutoff {
  std::stop_token stop;
  // If absent, Options::deadline from now.
  std::optional<std::chrono::steady_clock::time_point> deadline;
};

// Calls any method by name, with a deadline and retries. Every method of the server may safely be
// repeated. Client is built on it; use it directly for AdminService. Any threads may share it.
class Channel {
 public:
  explicit Channel(std::unique_ptr<Transport> transport, Options options = {});

  // `method` is such as "PlayService/SubmitMove".
  template <typename Response>
  Result<Response> call(std::string_view method, const google::protobuf::MessageLite& request,
                        std::string_view token = {}, const Cutoff& cutoff = {}) {
    Response response;
    return exchange(method, request, token, cutoff, response, nullptr).map([&] {
      return std::move(response);
    });
  }

  // For a method that streams its reply. It is retried, and its deadline runs, only until its first
  // message.
  template <typename Response>
  Result<void> stream(std::string_view method, const google::protobuf::MessageLite& request,
                      const std::function<void(const Response&)>& on_message,
                      std::string_view token = {}, const Cutoff& cutoff = {}) {
    Response response;
    return exchange(method, request, token, cutoff, response, [&] { on_message(response); });
  }

  [[nodiscard]] const Options& options() const { return options_; }

 private:
  // `on_part` is null unless the reply is a stream.
  Result<void> exchange(std::string_view method, const google::protobuf::MessageLite& request,
                        std::string_view token, const Cutoff& cutoff,
                        google::protobuf::MessageLite& response,
                        const std::function<void()>& on_part);

  std::unique_ptr<Transport> transport_;
  Options options_;
};

}  // namespace stonecutter
