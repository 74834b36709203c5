#include "cli/serve/key_sources.h"

#include <algorithm>
#include <filesystem>

#include "cli/support/files.h"
#include "evidence/jwt.h"
#include "net/client/https_get.h"

namespace stonecutter::cli {

using namespace std::chrono_literals;
using service::KeySource;

KeySource keys_in_file(const std::string& path) {
  const std::string first = read_text_file(path);
  if (const auto keys = evidence::KeySet::parse(first); !keys)
    throw std::runtime_error(path + ": " + keys.error());
  // A pipe can be read only once.
  const bool rereads = std::filesystem::is_regular_file(path);
  return {[=](const std::stop_token&) {
    return KeySource::Copy{rereads ? read_text_file(path) : first, 1s};
  }};
}

KeySource keys_at_url(const std::string& url, const std::string& ca_file) {
  constexpr std::chrono::seconds kIfUnsaid = 10min;
  // A fetch for each sign-in would make every one wait on the provider.
  constexpr std::chrono::seconds kIfNotToBeCached = 1min;
  // A key that has been withdrawn must not work for ever.
  constexpr std::chrono::seconds kLongest = 24h;
  net::require_https_url(url);
  const auto read = [=](const std::stop_token& stop) {
    net::Fetched fetched = net::https_get(url, ca_file, stop);
    const std::chrono::seconds said = fetched.fresh_for.value_or(kIfUnsaid);
    return KeySource::Copy{std::move(fetched.body),
                           said > 0s ? std::min(said, +kLongest) : kIfNotToBeCached};
  };
  return {read, 5s};
}

}  // namespace stonecutter::cli
