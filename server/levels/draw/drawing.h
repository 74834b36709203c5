#pragma once

#include <string>

#include "rules/fault.h"

namespace stonecutter::levels {

// What came of asking a game for a picture.
struct Drawing {
  std::string svg;     // A whole document. Empty if the game would not draw it.
  rules::Check fault;  // Of a try that is not legal.
};

}  // namespace stonecutter::levels
