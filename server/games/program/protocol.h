#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "games/custom/text_game.h"

// The params and the results of a game program's methods: see docs/game-protocol.md.
namespace stonecutter::program {

struct Description {
  std::string name;
  std::string title;
  int version = 0;
  bool can_generate = false;
  bool can_solve = false;
  bool can_draw = false;
};

using Judgment = custom::TextGame::Result;

struct Generated {
  std::string level;
  std::string solution;
  int difficulty = 0;
};

struct Solved {
  std::string solution;
  std::optional<int> difficulty;
};

inline constexpr std::string_view kDescribeParams = R"({"protocol":1})";
// `attempt` may be null.
std::string level_params(const std::string& level, const std::string* attempt = nullptr);
std::string generate_params(int difficulty, std::uint64_t seed);

// Its text reads on from "its result": "has no \"won\"".
class BadResult : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Each throws BadResult. A member that is null counts as absent, and an unknown one is ignored.
Description read_description(const nlohmann::json& result);
std::string read_level(const nlohmann::json& result);
Judgment read_judgment(const nlohmann::json& result);
std::optional<Generated> read_generated(const nlohmann::json& result);
std::optional<Solved> read_solved(const nlohmann::json& result);
std::string read_picture(const nlohmann::json& result);

// The message of an error with code 1, as a player is shown it. It is never empty.
std::string refusal_text(std::string message);

}  // namespace stonecutter::program
