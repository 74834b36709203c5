#include "stonecutter/channel.h"

#include <algorithm>
#include <utility>

#include <google/protobuf/message_lite.h>

#include "backoff.h"
#include "stonecutter/token.h"

namespace stonecutter {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

Channel::Channel(std::unique_ptr<Transport> transport, Options options)
    : transport_(std::move(transport)), options_(std::move(options)) {
  // A longer time would overflow the clock, and is as good as none.
  constexpr milliseconds kYear = std::chrono::hours(24 * 365);
  for (milliseconds* time :
       {&options_.deadline, &options_.attempt_timeout, &options_.first_pause, &options_.heartbeat})
    *time = std::clamp(*time, milliseconds(0), kYear);
}

Result<void> Channel::exchange(std::string_view method,
                               const google::protobuf::MessageLite& request, std::string_view token,
                               const Cutoff& cutoff, google::protobuf::MessageLite& response,
                               const std::function<void()>& on_part) {
  if (!is_sendable_token(token)) {
    return tl::unexpected(
        Error{v1::CODE_INVALID_ARGUMENT,
              "a token must be printable ASCII with no spaces, 4096 characters at most"});
  }
  if (cutoff.stop.stop_requested()) return sdk::canceled();
  milliseconds left = cutoff.deadline
                          ? std::chrono::ceil<milliseconds>(*cutoff.deadline - steady_clock::now())
                          : options_.deadline;
  if (left.count() <= 0) {
    return tl::unexpected(
        Error{v1::CODE_DEADLINE_EXCEEDED, "the deadline passed before the call could be sent"});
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
  sdk::Backoff backoff(options_);
  for (int attempt = 1;; ++attempt) {
    const auto began = steady_clock::now();
    const milliseconds timeout = std::min(left, options_.attempt_timeout);
    const milliseconds silence = options_.heartbeat + options_.attempt_timeout - timeout;
    const Call sent{path, bytes, token, timeout, silence, cutoff.stop};
    Result<void> reply =
        on_part ? transport_->stream(sent, receive) : transport_->send(sent).map(receive);
    if (garbled)
      return tl::unexpected(
          Error{v1::CODE_INTERNAL, "the reply is not a " + response.GetTypeName()});
    if (!reply && cutoff.stop.stop_requested()) return sdk::canceled();
    if (reply || received || !sdk::worth_retrying(reply.error())) return reply;

    const milliseconds pause = backoff.after(reply.error());
    left -= pause + std::chrono::ceil<milliseconds>(steady_clock::now() - began);
    if (left.count() <= 0 || attempt >= options_.max_attempts) return reply;
    if (!sdk::pause_for(pause, options_, cutoff.stop)) return sdk::canceled();
  }
}

}  // namespace stonecutter
