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

// New levels spread evenly over the range of difficulty, easiest first. `on_progress` is told of
// each batch that is made. The error says which part of the range could not be filled.
tl::expected<std::vector<ProvedLevel>, std::string> generate(
    const GenerationRequest& request, const std::function<void(std::size_t)>& on_progress = {});

}  // namespace stonecutter::levels
