#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "stonecutter/error.h"

namespace stonecutter {

struct Call {
  std::string_view method;   // Such as "/stonecutter.v1.PlayService/SubmitMove".
  std::string_view request;  // Binary protobuf.
  std::string_view token;    // Sent as "authorization: Bearer <token>" unless empty.
  // For the reply, or for each message of a stream.
  std::chrono::milliseconds timeout;
  // How much longer than that a stream may be silent once it has begun.
  std::chrono::milliseconds silence{};
  // When this is stopped, return soon, with any error.
  std::stop_token stop;
};

using OnMessage = std::function<void(const std::string&)>;

// Carries bytes to the server and back. Retries, tokens and messages are the client's business.
// Its methods block, and several threads may be in them at once.
class Transport {
 public:
  virtual ~Transport() = default;

  // Makes one attempt, and returns the reply as binary protobuf. A broken connection is
  // CODE_UNAVAILABLE, and running out of time is CODE_DEADLINE_EXCEEDED.
  virtual Result<std::string> send(const Call& call) = 0;

  // The same for a method that streams its reply. Without it, a race is watched by polling and a
  // board cannot be exported.
  virtual Result<void> stream(const Call& /*call*/, const OnMessage& /*on_message*/) {
    Error error;
    error.code = v1::CODE_UNIMPLEMENTED;
    error.message = "this transport cannot stream";
    return tl::unexpected(error);
  }
};

// Who may vouch for a server's certificate: the authorities given here, or else the system's.
// Verification cannot be turned off.
struct Trust {
  std::string ca_file;  // The path of a PEM file.
  std::string ca_pem;   // The same as text, for a game that embeds it.
};

// For "https://host", "grpcs://host", and "http://host" and "grpc://host" without TLS, each with an
// optional ":port". HTTP's may end in a path, which a proxy must take off. It connects on the first
// call, and again as needed.
Result<std::unique_ptr<Transport>> open_transport(std::string_view url, const Trust& trust = {});

// For a transport over an engine's own HTTP client: what a reply other than 200 means.
Error error_of_http_reply(unsigned status, const std::string& body);

}  // namespace stonecutter
