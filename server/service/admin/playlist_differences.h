#pragma once

#include <optional>
#include <string>

#include "service/views/playlist.h"

namespace stonecutter::service {

// The path of a field in which they differ, if there is one.
std::optional<std::string> first_difference(const Playlist& old, const Playlist& wanted);

// Why a playlist that has begun cannot be changed so.
rules::Check check_unfrozen(const Playlist& old, const Playlist& wanted, Time now);

}  // namespace stonecutter::service
