#pragma once

#include <span>

#include "levels/proof.h"
#include "service/game_parts.h"

// Between the generator's levels and the Level message, for the catalogue and for level files.
namespace stonecutter::service {

// A level from outside, and the game that it is of.
struct GivenLevel {
  GameParts game;
  levels::Draft draft;  // Tidy, with the level's solution as its hint.
};

wire::Parsed<GameParts> game_of(const v1::Level& level, std::span<const GameParts> games);
wire::Parsed<GivenLevel> read_level(const v1::Level& level, std::span<const GameParts> games);

// With its id, rating and solution.
v1::Level to_message(const GameParts& game, const levels::ProvedLevel& level);

// The level as a player may see it.
v1::Level without_solution(v1::Level level);

// For levels that are to stay secret: whoever could guess their seed would have their solutions.
std::uint64_t secret_seed();

}  // namespace stonecutter::service
