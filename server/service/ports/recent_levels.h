#pragma once

#include <vector>

#include "service/limits.h"
#include "service/ports/keys.h"

namespace stonecutter::service {

// Puts the level last among a player's recent ones.
inline void note_dealt(LevelNumber level, std::vector<LevelNumber>& recent) {
  std::erase(recent, level);
  if (recent.size() == kRecentLevels) recent.erase(recent.begin());
  recent.push_back(level);
}

}  // namespace stonecutter::service
