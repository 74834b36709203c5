#pragma once

#include "stonecutter/transport.h"

// The built-in transports, and what they share.
namespace stonecutter::sdk {

inline constexpr int kLargestReply = 64 << 20;

struct Address {
  std::string host;  // An IPv6 address is without its brackets.
  std::string port;
  std::string authority;  // "host:port", as in the URL.
};

std::unique_ptr<Transport> open_grpc(const Address& address);
std::unique_ptr<Transport> open_http(const Address& address);

// Fills in the error from a detail that came with it, if that is of our own type.
void add_detail(Error& error, std::string_view type, const std::string& bytes);

}  // namespace stonecutter::sdk
