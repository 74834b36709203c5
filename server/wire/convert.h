#pragma once

#include <tl/expected.hpp>

#include "rules/game.h"
#include "stonecutter/v1/level.pb.h"

// Between protobuf messages and the rules' own types.
namespace stonecutter::wire {

template <typename T>
using Parsed = tl::expected<T, rules::Fault>;

Parsed<rules::Game> game_from(v1::Game game);
// The level's geometry, tidied and valid.
Parsed<rules::Puzzle> puzzle_from(const v1::Level& level);
// Its ranges depend on the level, so they are left to rules::check.
Parsed<rules::Move> move_from(const v1::Move& move);
// As move_from, but only a shot or cuts will do.
Parsed<rules::Try> try_from(const v1::Move& move);

v1::Game to_message(rules::Game game);
v1::Level to_message(const rules::Puzzle& puzzle);
v1::Move to_message(const rules::Try& attempt);
v1::Move to_message(rules::Command command);
v1::Outcome to_message(const rules::Verdict& verdict);

}  // namespace stonecutter::wire
