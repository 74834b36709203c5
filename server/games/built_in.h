#pragma once

#include <vector>

#include "games/birds/room.h"
#include "games/shapes/room.h"

namespace stonecutter::games {

// The one list of the games that are built in: what `part` makes of each one's Room. A program
// links only the parts that it asks for, so the verifier holds no solver.
auto built_in(const auto& part) { return std::vector{part(birds::Room()), part(shapes::Room())}; }

inline const std::vector<const wire::GameCodec*>& built_in_codecs() {
  static const auto codecs = built_in([](auto room) { return &room.codec(); });
  return codecs;
}

}  // namespace stonecutter::games
