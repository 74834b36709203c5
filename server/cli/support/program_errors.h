#pragma once

#include <iostream>
#include <string>

#include "wire/text_file.h"

namespace stonecutter::cli {

// For a command that has no log: a program's standard error goes to its own.
inline void pass_on_standard_error(std::string_view game, std::string_view line) {
  std::cerr << std::string(game) + ": " + wire::excerpt(line, line.size()) + '\n';
}

}  // namespace stonecutter::cli
