#include "cli/options/flag.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

template <typename Number>
Flag any_number_flag(std::string name, Number& target, Number lowest, Number highest,
                     std::string help) {
  return {
      std::move(name), std::move(help), "N", std::to_string(target),
      [&target, lowest, highest](const std::string& text) {
        const char* end = text.data() + text.size();
        const auto parsed = std::from_chars(text.data(), end, target);
        if (parsed.ec != std::errc{} || parsed.ptr != end || target < lowest || target > highest) {
          throw UsageError(fmt::format("must be a whole number from {} to {}", lowest, highest));
        }
      }};
}

std::size_t index_among(const std::vector<std::string>& choices, const std::string& text) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end())
    throw UsageError(fmt::format("must be one of: {}", fmt::join(choices, ", ")));
  return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace

Flag text_flag(std::string name, std::string form, std::string& target, std::string help) {
  return {std::move(name), std::move(help), std::move(form), target,
          [&target](const std::string& text) {
            if (text.empty()) throw UsageError("must not be empty");
            target = text;
          }};
}

Flag list_flag(std::string name, std::string form, std::vector<std::string>& target,
               std::string help) {
  return {std::move(name),
          std::move(help),
          std::move(form),
          {},
          [&target](const std::string& text) { target.push_back(text); },
          Flag::Takes::kMany};
}

Flag number_flag(std::string name, int& target, int lowest, int highest, std::string help) {
  return any_number_flag(std::move(name), target, lowest, highest, std::move(help));
}

Flag choice_flag(std::string name, std::string& target, const std::vector<std::string>& choices,
                 std::string help) {
  return {std::move(name), std::move(help), fmt::format("{}", fmt::join(choices, "|")), target,
          [&target, choices](const std::string& text) {
            target = choices[index_among(choices, text)];
          }};
}

Flag on_off_flag(std::string name, bool& target, std::string help) {
  return {std::move(name), std::move(help), "on|off", target ? "on" : "off",
          [&target](const std::string& text) {
            target = index_among({"on", "off", "true", "false"}, text) % 2 == 0;
          }};
}

Flag bare_flag(std::string name, bool& target, std::string help) {
  return {std::move(name),
          std::move(help),
          {},
          {},
          [&target](const std::string&) { target = true; },
          Flag::Takes::kNothing};
}

Flag game_name_flag(std::string& target, std::string help) {
  return {"--game", std::move(help), "NAME", {}, [&target](const std::string& text) {
            if (const auto fault = wire::check_game_name(text)) throw UsageError(fault->problem);
            target = text;
          }};
}

Flag seed_flag(std::uint64_t& target, std::string help) {
  return any_number_flag<std::uint64_t>("--seed", target, 0,
                                        std::numeric_limits<std::uint64_t>::max(), std::move(help));
}

Flag threads_flag(int& target) {
  return number_flag("--threads", target, 0, 1'024,
                     "Threads to work on; 0 for one a core. The output is the same");
}

Flag required(Flag flag) {
  flag.required = true;
  flag.initial.clear();
  return flag;
}

}  // namespace stonecutter::cli
