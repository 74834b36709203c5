#include "bench/engine/measures.h"

namespace stonecutter::bench {

void measure_birds() { measure_making(rules::Game::kBirds, 200, 30); }

}  // namespace stonecutter::bench
