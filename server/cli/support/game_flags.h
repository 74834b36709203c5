#pragma once

#include <optional>

#include "cli/options/flag.h"
#include "cli/support/games.h"

namespace stonecutter::cli {

Flag game_program_flag(ProgramOptions& options);
// `own`, and those that bound a program's time and memory.
std::vector<Flag> with_program_limits(std::vector<Flag> own, program::Settings& settings);

// The games of a command that runs their rules itself: the built-in ones, and its programs'.
class GameFlags {
 public:
  std::vector<Flag> with_flags(std::vector<Flag> own);
  // For a command that works on one of them.
  Flag choice_flag(const std::string& help);

  // These start the programs, which last as long as this does.
  const std::vector<service::GameParts>& all();
  const service::GameParts& chosen();

 private:
  ProgramOptions options_;
  std::string name_;
  std::optional<ProgramGames> programs_;
  std::vector<service::GameParts> all_;
};

}  // namespace stonecutter::cli
