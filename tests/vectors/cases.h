#pragma once

#include <string>
#include <vector>

#include "rules/game.h"

// The inputs of the vectors. The levels are as given: not yet tidied, and some not valid.
namespace stonecutter::test {

struct Case {
  std::string name;
  rules::Puzzle puzzle;
  rules::Try attempt;
  bool assist = false;
};

using Cases = std::vector<Case>;

}  // namespace stonecutter::test

namespace stonecutter::birds {
test::Cases cases();
}

namespace stonecutter::shapes {
test::Cases cases();
}
