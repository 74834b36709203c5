#pragma once

#include <span>
#include <string_view>

#include "cli/commands/command.h"

namespace stonecutter::cli {

struct MenuEntry {
  std::string_view group;  // Empty at the top level.
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)() =
      nullptr;  // Null for a group, which comes before its members.
};

// The command that the arguments ask for, with its flags set. Null if they ask only for help or
// the version, which it prints. Throws a UsageError.
std::unique_ptr<Command> parse_arguments(std::span<const MenuEntry> menu, int argc, char** argv);

}  // namespace stonecutter::cli
