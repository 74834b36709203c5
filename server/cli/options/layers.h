#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/options/flag.h"

namespace stonecutter::cli {

struct Setting {
  std::vector<std::string> values;
  std::string source;  // As the user wrote it, for errors: "--http" or "STONECUTTER_HTTP".
};

// By the flag's name.
using Settings = std::map<std::string, Setting>;

inline constexpr const char* kConfigFlag = "--config";

// Adds what the environment says of flags that have no setting yet, and then what the TOML file
// named by --config says of the rest. CLI11 would let the file win, and ignore a misspelt key.
void add_lower_layers(const std::vector<Flag>& flags, Settings& settings);

void apply_settings(const std::vector<Flag>& flags, const Settings& settings);

}  // namespace stonecutter::cli
