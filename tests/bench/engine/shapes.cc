#include "bench/engine/measures.h"

namespace stonecutter::bench {

void measure_shapes() { measure_making(rules::Game::kShapes, 60, 5); }

}  // namespace stonecutter::bench
