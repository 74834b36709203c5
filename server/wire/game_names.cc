#include "wire/game_names.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace stonecutter::wire {
namespace {

const std::array<std::string, v1::Game_ARRAYSIZE>& names_by_value() {
  static const auto names = [] {
    std::array<std::string, v1::Game_ARRAYSIZE> made;
    for (int value = v1::GAME_UNSPECIFIED + 1; value <= v1::Game_MAX; ++value) {
      if (value == v1::GAME_CUSTOM) continue;
      std::string& name = made[static_cast<std::size_t>(value)];
      for (const char letter : v1::Game_Name(value).substr(sizeof "GAME"))
        name += static_cast<char>(std::tolower(letter));
    }
    return made;
  }();
  return names;
}

}  // namespace

v1::Game game_value(std::string_view name) {
  const auto& names = names_by_value();
  const auto* found = std::ranges::find(names, name);
  return name.empty() || found == names.end() ? v1::GAME_CUSTOM
                                              : static_cast<v1::Game>(found - names.begin());
}

std::string_view game_name(v1::Game value) {
  if (!v1::Game_IsValid(value)) return {};
  return names_by_value()[static_cast<std::size_t>(value)];
}

rules::Check check_game_name(std::string_view name) {
  constexpr std::size_t kLongest = 32;
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  if (name.size() <= kLongest && name.find_first_of(kLetters) == 0 &&
      name.find_first_not_of(std::string(kLetters) + "0123456789-") == std::string_view::npos)
    return std::nullopt;
  return rules::Fault{"", "must be 1 to 32 of a-z, 0-9 and -, starting with a letter"};
}

// A field of its own is called after its game.
std::string_view game_name_of(const v1::Level& level) {
  if (level.has_custom()) return level.custom().game_name();
  if (level.puzzle_case() == v1::Level::PUZZLE_NOT_SET) return {};
  return v1::Level::descriptor()->FindFieldByNumber(level.puzzle_case())->name();
}

}  // namespace stonecutter::wire
