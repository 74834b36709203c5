#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "stonecutter/error.h"

namespace stonecutter {

struct Call {
  std::string_view method;   // Such as "/stonecutter.v1.PlayService/SubmitMove".
  std::string_view request;  // Binary protobuf.
  std::string_view token;    // Sent as "authorization: Bearer <token>" unless empty.
  std::chrono::milliseconds timeout;
};

using OnMessage = std::function<void(const std::string&)>;

// Carries bytes to the server and back. Retries, tokens and messages are the client's business.
class Transport {
 public:
  virtual ~Transport() = default;

  // Makes one attempt, and returns the reply as binary protobuf. A broken connection is
  // CODE_UNAVAILABLE, and running out of time is CODE_DEADLINE_EXCEEDED.
  virtual Result<std::string> send(const Call& call) = 0;

  // The same for a method that streams its reply. The timeout is for each message.
  virtual Result<void> stream(const Call& call, const OnMessage& on_message) = 0;
};

// For "grpc://host:port" or "http://host:port". It connects on the first call, and again as needed.
Result<std::unique_ptr<Transport>> open_transport(std::string_view url);

}  // namespace stonecutter
