#pragma once

#include "rules/game.h"

namespace stonecutter::bench {

void measure_birds();
void measure_shapes();

// Rated, proved levels a second, in orders of `count`, against an aim.
void measure_making(rules::Game game, std::size_t count, double aim);

}  // namespace stonecutter::bench
