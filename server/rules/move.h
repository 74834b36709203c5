#pragma once

#include <cstdint>
#include <variant>

#include "rules/game.h"
#include "rules/math/big_endian.h"

namespace stonecutter::rules {

// The moves that every game shares. The numbers are hashed: they never change, and no game's tries
// begin with one.
enum class Command : std::uint8_t { kSkip = 3, kRobot = 4, kResign = 5, kRestart = 6 };

// What a player does with a turn.
using Move = std::variant<Try, Command>;

inline bool is_command(const Move& move, Command command) {
  const auto* own = std::get_if<Command>(&move);
  return own != nullptr && *own == command;
}

// The one byte form of a valid move, as a run's hash chain takes it.
inline void append_canonical_bytes(std::string& bytes, const Game& game, const Move& move) {
  if (const auto* attempt = std::get_if<Try>(&move)) return game.append_bytes(bytes, *attempt);
  append_big_endian<4>(bytes, {static_cast<Int>(std::get<Command>(move))});
}

}  // namespace stonecutter::rules
