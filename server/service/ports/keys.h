#pragma once

#include <cstdint>

#include "evidence/ids.h"
#include "rules/run/mode.h"
#include "service/ports/clock.h"

// What the records of every subject refer to one another by.
namespace stonecutter::service {

using evidence::Id;
using evidence::kNoId;
using rules::Mode;

// The store's own short names for a game and a level. Callers only ever see the name and the id.
enum class GameNumber : std::int16_t {};
using LevelNumber = std::int32_t;

inline constexpr GameNumber kNoGame{0};

}  // namespace stonecutter::service
