#include "stonecutter/channel.h"

#include <algorithm>
#include <thread>
#include <utility>

#include <google/protobuf/message_lite.h>

namespace stonecutter {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kLongestPause{2'000};
constexpr std::size_t kLongestToken = 4'096;

bool worth_retrying(const Error& error) {
  return error.code == v1::CODE_UNAVAILABLE || error.code == v1::CODE_DEADLINE_EXCEEDED ||
         error.retry_delay.count() > 0;
}

}  // namespace

Channel::Channel(std::unique_ptr<Transport> transport, Options options)
    : transport_(std::move(transport)),
      options_(std::move(options)),
      jitter_(std::random_device()()) {
  if (!options_.pause)
    options_.pause = [](milliseconds time) { std::this_thread::sleep_for(time); };
}

Result<void> Channel::exchange(std::string_view method,
                               const google::protobuf::MessageLite& request, std::string_view token,
                               google::protobuf::MessageLite& response,
                               const std::function<void()>& on_part) {
  // It would break the header, and gRPC aborts on that.
  if (token.size() > kLongestToken ||
      std::ranges::any_of(token, [](char byte) { return byte <= ' ' || byte > '~'; })) {
    return tl::unexpected(
        Error{v1::CODE_INVALID_ARGUMENT,
              "a token must be printable ASCII with no spaces, 4096 characters at most"});
  }
  const std::string path = "/stonecutter.v1." + std::string(method);
  const std::string bytes = request.SerializeAsString();
  bool received = false;
  bool garbled = false;
  const OnMessage receive = [&](const std::string& message) {
    received = true;
    garbled = garbled || !response.ParseFromString(message);
    if (on_part && !garbled) on_part();
  };
  milliseconds left = options_.deadline;
  milliseconds ceiling = options_.first_pause;
  for (int attempt = 1;; ++attempt) {
    const auto began = std::chrono::steady_clock::now();
    const Call sent{path, bytes, token, std::min(left, options_.attempt_timeout)};
    Result<void> reply =
        on_part ? transport_->stream(sent, receive) : transport_->send(sent).map(receive);
    if (garbled)
      return tl::unexpected(
          Error{v1::CODE_INTERNAL, "the reply is not a " + response.GetTypeName()});
    if (reply || received) return reply;

    // Jitter keeps clients that failed together from coming back together.
    std::uniform_int_distribution<milliseconds::rep> spread(ceiling.count() / 2, ceiling.count());
    const milliseconds pause = reply.error().retry_delay + milliseconds(spread(jitter_));
    left -= pause + std::chrono::ceil<milliseconds>(std::chrono::steady_clock::now() - began);
    if (!worth_retrying(reply.error()) || left.count() <= 0 || attempt >= options_.most_attempts)
      return tl::unexpected(reply.error());
    options_.pause(pause);
    ceiling = std::min(2 * ceiling, kLongestPause);
  }
}

}  // namespace stonecutter
