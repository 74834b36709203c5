#pragma once

#include "levels/proof.h"
#include "wire/convert.h"

// Between the generator's levels and the Level message, for the catalogue and for level files.
namespace stonecutter::service {

// The level's tidy puzzle, with its solution as a hint if it has one.
wire::Parsed<levels::Draft> draft_from(const v1::Level& level);

// With its id, rating and solution.
v1::Level to_message(const levels::ProvedLevel& level);

// The level as a player may see it.
v1::Level without_solution(v1::Level level);

rules::Game game_of(const v1::Level& level);

// For levels that are to stay secret: whoever could guess their seed would have their solutions.
std::uint64_t secret_seed();

}  // namespace stonecutter::service
