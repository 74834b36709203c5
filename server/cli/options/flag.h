#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// Flags as plain data. Only the parser sees CLI11, which is slow to compile, and the environment
// and the configuration file set a flag the same way that the command line does.
namespace stonecutter::cli {

// The command was asked for wrongly. It exits with 2, where other failures exit with 1.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Flag {
  enum class Takes : std::uint8_t { kOne, kMany, kNothing };

  std::string name;  // "--count", or "FILE" for an argument given by its position.
  std::string help;
  std::string form;     // What a value looks like, for the help.
  std::string initial;  // The default, for the help.
  // Throws a UsageError that says what the value must be.
  std::function<void(const std::string&)> set;
  Takes takes = Takes::kOne;
  bool required = false;
  // With kMany: it is repeated for each value, so that a FILE may follow it.
  bool one_each_time = false;
};

// Each of these sets `target`, which must outlive the flag and holds the default.
Flag text_flag(std::string name, std::string form, std::string& target, std::string help);
Flag list_flag(std::string name, std::string form, std::vector<std::string>& target,
               std::string help);
Flag number_flag(std::string name, int& target, int lowest, int highest, std::string help);
Flag choice_flag(std::string name, std::string& target, const std::vector<std::string>& choices,
                 std::string help);
Flag on_off_flag(std::string name, bool& target, std::string help);
Flag bare_flag(std::string name, bool& target, std::string help);

// Any name that a game could have.
Flag game_name_flag(std::string& target, std::string help);
Flag seed_flag(std::uint64_t& target, std::string help);
Flag threads_flag(int& target);

Flag required(Flag flag);

}  // namespace stonecutter::cli
