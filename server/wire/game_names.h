#pragma once

#include <string_view>

#include "rules/fault.h"
#include "stonecutter/v1/level.pb.h"

// A game is known by its name. The protos also have a value of Game for some, spelt like the name.
namespace stonecutter::wire {

// GAME_CUSTOM for a game that has no value of its own.
v1::Game game_value(std::string_view name);
// Empty for a value that stands for no one game.
std::string_view game_name(v1::Game value);
// Empty if the level holds no puzzle.
std::string_view game_name_of(const v1::Level& level);

// What any game's name must be like, since it stands in boards' names, labels and paths.
[[nodiscard]] rules::Check check_game_name(std::string_view name);

// The rest are for any message with `game` and `game_name`.

void set_game(auto& message, std::string_view name) {
  message.set_game(game_value(name));
  message.set_game_name(name.data(), name.size());
}

// For a request. A server of release 1.0.0 knows only the value, so the name goes only if it must.
void ask_for_game(auto& request, std::string_view name) {
  request.set_game(game_value(name));
  if (request.game() == v1::GAME_CUSTOM) request.set_game_name(name.data(), name.size());
}

// For a message that release 1.0.0 may have stored.
void fill_in_game_name(auto& message) {
  if (message.game_name().empty()) message.set_game_name(std::string(game_name(message.game())));
}

std::string_view game_name_in(const auto& message) {
  return message.game_name().empty() ? game_name(message.game()) : message.game_name();
}

}  // namespace stonecutter::wire
