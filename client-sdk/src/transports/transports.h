#pragma once

#include <optional>
#include <string>

#include "stonecutter/transport.h"

// The built-in transports, and what they share.
namespace stonecutter::sdk {

inline constexpr int kLargestReply = 64 << 20;

struct Address {
  std::string host;  // An IPv6 address is without its brackets.
  std::string port;
  std::string authority;  // As in the URL, where the port may be left out.
  std::string prefix;     // The URL's path, such as "/game", with no slash at its end.
  // Present for TLS: the authorities as PEM, or empty for the system's.
  std::optional<std::string> roots;
};

Result<std::unique_ptr<Transport>> open_grpc(const Address& address);
Result<std::unique_ptr<Transport>> open_http(const Address& address);

// Whether a proxy that replies with this HTTP status may do better later.
bool is_transient_status(unsigned status);

// Asking again would not help, so its code is not one that is retried.
Error untrusted(const std::string& authority, const std::string& why);

// Fills in the error from a detail that came with it, if that is of our own type.
void add_detail(Error& error, std::string_view type, const std::string& bytes);

}  // namespace stonecutter::sdk
