#pragma once

#include "service/views/playlist.h"

namespace stonecutter::fuzz {

// Its periods follow one another with no gap or overlap, stay where they are once pinned, and have
// boards that a verifier accepts. It tries the first, the current, the last, and those in which the
// zone's clocks change.
void check_periods(const service::Playlist& playlist, service::Time now);

}  // namespace stonecutter::fuzz
