#pragma once

#include <string>

#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "rules/game.h"

namespace stonecutter::evidence {

// The first half of the SHA-256 of a tidy puzzle's canonical bytes, in hexadecimal.
inline std::string level_id(const rules::Puzzle& puzzle) {
  return to_hex(sha256(rules::canonical_bytes(puzzle)).substr(0, 16));
}

}  // namespace stonecutter::evidence
