#pragma once

#include <span>
#include <string>

#include <tl/expected.hpp>

#include "levels/level_tools.h"

namespace stonecutter::levels {

// One level with its solution and, under it, its rating. The draft's own hint is shown if it wins.
// A level that is not fit is drawn all the same, with the reason.
tl::expected<std::string, std::string> draw_card(const LevelTools& tools, const Draft& draft,
                                                 const std::string& title);

// An SVG document of one card, or a contact sheet of many.
std::string draw_sheet(std::span<const std::string> cards, std::size_t columns);

}  // namespace stonecutter::levels
