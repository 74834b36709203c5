#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "levels/proof.h"
#include "rules/run/window.h"

namespace stonecutter::levels {

struct GenerationRequest {
  const LevelTools* tools = nullptr;
  std::size_t count = 1;
  rules::Window difficulty;
  std::uint64_t seed = 0;
  unsigned threads = 0;  // 0 for one a core. The levels do not depend on it.
};

// Different levels, easiest first, spread evenly over as much of the range of difficulty as the
// game reaches. `on_progress` is told of each batch that is made. The error says that too few
// turned up.
tl::expected<std::vector<ProvedLevel>, std::string> generate(
    const GenerationRequest& request, const std::function<void(std::size_t)>& on_progress = {});

}  // namespace stonecutter::levels
