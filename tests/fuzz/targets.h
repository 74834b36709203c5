#pragma once

#include <map>
#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// What is fuzzed. They run in the project's root folder.
namespace stonecutter::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  // Returns whether the input was accepted. It throws if something that must hold does not.
  bool (*run)(std::string_view input);
  // Inputs that are accepted, for the fuzzer to start from.
  Inputs (*seeds)();
};

Target birds_judge();
Target board_export();
Target connect_framing();
Target level_file();
Target playlist_file();
Target program_replies();
Target request_body();
Target shapes_judge();
Target token();

inline std::map<std::string, Target> targets() {
  return {
      {"birds", birds_judge()},     {"connect", connect_framing()}, {"export", board_export()},
      {"level-file", level_file()}, {"playlist", playlist_file()},  {"program", program_replies()},
      {"request", request_body()},  {"shapes", shapes_judge()},     {"token", token()}};
}

inline void must_hold(bool holds, std::source_location place = std::source_location::current()) {
  if (!holds) throw std::logic_error(place.file_name() + (":" + std::to_string(place.line())));
}

}  // namespace stonecutter::fuzz
