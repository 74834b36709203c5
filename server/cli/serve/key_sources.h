#pragma once

#include <string>

#include "service/options.h"

// The two places that an identity provider's keys can be.
namespace stonecutter::cli {

// Throws one line for the operator if it has no keys now.
service::KeySource keys_in_file(const std::string& path);

// Nothing is fetched yet: a provider that is down must not keep the server from starting.
service::KeySource keys_at_url(const std::string& url, const std::string& ca_file);

}  // namespace stonecutter::cli
