#pragma once

#include <string>
#include <vector>

#include "levels/random.h"

namespace stonecutter::cli {

// Text that is no level or try in most games, and that parsers are known to trip on.
std::vector<std::string> odd_texts();

// Slips of a good text, and abuses of it: cut short, repeated, or with a part changed.
std::vector<std::string> spoilt_copies(const std::string& text, levels::Random& random);

}  // namespace stonecutter::cli
