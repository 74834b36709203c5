#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <random>

#include "stonecutter/transport.h"

namespace stonecutter {

struct Options {
  // For a whole call, its retries included.
  std::chrono::milliseconds deadline{15'000};
  // For one attempt, so that a lost reply is noticed while there is time to ask again.
  std::chrono::milliseconds attempt_timeout{5'000};
  int most_attempts = 20;
  // The pause before the first retry. Each is about twice the last, or what the server asks for.
  std::chrono::milliseconds first_pause{50};
  // Waits between attempts. If empty, the calling thread sleeps.
  std::function<void(std::chrono::milliseconds)> pause;
};

// Calls any method by name, with a deadline and retries. Every method of the server may safely be
// repeated. Client is built on it; use it directly for AdminService. One thread at a time.
class Channel {
 public:
  explicit Channel(std::unique_ptr<Transport> transport, Options options = {});

  // `method` is such as "PlayService/SubmitMove".
  template <typename Response>
  Result<Response> call(std::string_view method, const google::protobuf::MessageLite& request,
                        std::string_view token = {}) {
    Response response;
    return exchange(method, request, token, response, nullptr).map([&] {
      return std::move(response);
    });
  }

  // For a method that streams its reply. It is retried only until its first message, and each
  // message has `attempt_timeout` to arrive.
  template <typename Response>
  Result<void> stream(std::string_view method, const google::protobuf::MessageLite& request,
                      const std::function<void(const Response&)>& on_message,
                      std::string_view token = {}) {
    Response response;
    return exchange(method, request, token, response, [&] { on_message(response); });
  }

 private:
  // `on_part` is null unless the reply is a stream.
  Result<void> exchange(std::string_view method, const google::protobuf::MessageLite& request,
                        std::string_view token, google::protobuf::MessageLite& response,
                        const std::function<void()>& on_part);

  std::unique_ptr<Transport> transport_;
  Options options_;
  std::minstd_rand jitter_;
};

}  // namespace stonecutter
