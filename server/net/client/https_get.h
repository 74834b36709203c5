#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>

namespace stonecutter::net {

struct Fetched {
  std::string body;
  // What its headers allow a cache. Nothing if they do not say.
  std::optional<std::chrono::seconds> fresh_for;
};

// Throws a std::invalid_argument that says what it must be.
void require_https_url(const std::string& url);

// Blocks for up to five seconds, and takes up to 1 MiB. The certificate must be the host's, and
// from an authority in `ca_file` or, if that is empty, one of the system's. Throws one line that
// says what went wrong.
Fetched https_get(const std::string& url, const std::string& ca_file, const std::stop_token& stop);

}  // namespace stonecutter::net
