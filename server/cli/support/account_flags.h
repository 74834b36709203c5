#pragma once

#include <string>
#include <vector>

#include "cli/options/flag.h"
#include "service/options.h"

namespace stonecutter::cli {

// The settings of `serve` that say who may sign in, and by what name.
class AccountFlags {
 public:
  std::vector<Flag> flags(service::Options& options);
  // Reads the files that they name.
  void apply_to(service::Options& options) const;

 private:
  [[nodiscard]] service::KeySource key_source() const;

  service::IdentityProvider provider_;
  std::string jwks_;
  std::string ca_file_;
  std::string blocked_names_;
};

}  // namespace stonecutter::cli
