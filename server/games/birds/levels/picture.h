#pragma once

#include <string>

#include "games/birds/rules/judge.h"

namespace stonecutter::levels::birds {

// The arena at the moment of release with each bird's lane, and the paths and hits of `shot`,
// which may be null.
std::string draw(const rules::birds::Level& level, const rules::birds::Shot* shot);

}  // namespace stonecutter::levels::birds
