#pragma once

#include <cstdint>
#include <string_view>

#include "rules/game.h"
#include "stonecutter/error.h"
#include "stonecutter/v1/level.pb.h"

namespace stonecutter::predict {

// As the server would refuse the request's field `parent`.
tl::unexpected<Error> refusal_of(const rules::Fault& fault, std::string_view parent);

Result<rules::Puzzle> puzzle_of(const v1::Level& level);

// Whatever the rules have checked or worked out fits.
constexpr std::int32_t narrow(rules::Int value) { return static_cast<std::int32_t>(value); }

}  // namespace stonecutter::predict
