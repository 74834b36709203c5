#pragma once

#include <string>

#include "cli/serve/server.h"

// A server's secrets, from their files. Each throws one line that names the file and never quotes
// it.
namespace stonecutter::cli {

// Without --admin-token-file it is the data folder's own, or the one that replicas share in their
// database. Either is made if it is missing.
std::string admin_token(const ServerOptions& options);

// The service's options, with the keys of --token-key-file and --signing-key-file.
service::Options with_keys(const ServerOptions& options);

}  // namespace stonecutter::cli
