#include "cli/support/game_flags.h"

#include <algorithm>

#include <fmt/format.h>

#include "cli/support/program_errors.h"

namespace stonecutter::cli {

Flag game_program_flag(ProgramOptions& options) {
  Flag flag = list_flag("--game-program", "PATH", options.files,
                        "A program with the rules of your own game; repeat it for more");
  flag.one_each_time = true;
  return flag;
}

std::vector<Flag> with_program_limits(std::vector<Flag> own, program::Settings& settings) {
  own.push_back(number_flag("--game-judge-timeout-ms", settings.judge_milliseconds, 1, 10'000,
                            "Milliseconds for a game program to judge a player's try"));
  own.push_back(number_flag("--game-timeout", settings.other_seconds, 1, 3'600,
                            "Seconds for it to start, or to do anything else"));
  own.push_back(number_flag("--game-memory", settings.memory_mib, 0, 1 << 20,
                            "MiB for each of its processes; 0 for no limit"));
  return own;
}

std::vector<Flag> GameFlags::with_flags(std::vector<Flag> own) {
  own.push_back(game_program_flag(options_));
  return with_program_limits(std::move(own), options_.settings);
}

Flag GameFlags::choice_flag(const std::string& help) {
  return game_name_flag(name_, help + "; a lone --game-program's by default");
}

const std::vector<service::GameParts>& GameFlags::all() {
  if (programs_) return all_;
  options_.settings.on_standard_error = pass_on_standard_error;
  all_ = programs_.emplace(options_).after(built_in_games());
  return all_;
}

const service::GameParts& GameFlags::chosen() {
  if (name_.empty() && options_.files.size() == 1) return all().back();
  std::vector<std::string_view> names;
  for (const service::GameParts& game : all()) {
    if (game.name() == name_) return game;
    names.emplace_back(game.name());
  }
  throw UsageError(fmt::format("--game must be one of: {}; a game of your own needs --game-program",
                               fmt::join(names, ", ")));
}

}  // namespace stonecutter::cli
