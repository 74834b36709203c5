#pragma once

#include <chrono>
#include <cstdint>

#include "net/client_address.h"
#include "net/connection_limit.h"
#include "net/event_loops.h"
#include "net/lifecycle.h"
#include "net/tls/certificate.h"

namespace stonecutter::net {

// For all the headers of a request together.
inline constexpr int kHeaderLimit = 8 << 10;

// Whom a port is for. Once operators have one of their own, the others are for players alone.
enum class Audience : std::uint8_t { kEveryone, kPlayers, kOperators };

inline bool is_served(const service::Method& method, Audience audience) {
  return audience != Audience::kPlayers || !service::is_for_operators(method.access);
}

inline service::Refusal only_for_operators() {
  return {service::Reason::kUnknownMethod, "this is served only at the server's --ops address"};
}

using FoundMethod = tl::expected<const service::Method*, service::Refusal>;

// `api` is null while the server starts.
inline FoundMethod find_method(const service::Api* api, std::string_view path, Audience audience) {
  if (api != nullptr) {
    if (const auto found = api->methods().find(path); found != api->methods().end()) {
      if (is_served(found->second, audience)) return &found->second;
      return tl::unexpected(only_for_operators());
    }
  }
  return tl::unexpected(service::Refusal(service::Reason::kUnknownMethod,
                                         "no method has this path; docs/api.md lists them"));
}

// What all of a server's ports share. It must outlive them.
struct ServerContext {
  // How long a handshake or a request may take to arrive, and 64 KiB of a reply to be read.
  std::chrono::milliseconds patience;
  std::chrono::milliseconds longest_http_idle;
  ClientAddresses addresses;
  ConnectionLimit connections;
  std::unique_ptr<Certificate> certificate;  // Null without TLS.
  Lifecycle lifecycle;
  EventLoops loops;
};

inline service::Refusal too_slow(const ServerContext& server) {
  return {service::Reason::kRequestTimeout, "the request took longer to arrive than the limit of " +
                                                std::to_string(server.patience.count()) + " ms"};
}

}  // namespace stonecutter::net
