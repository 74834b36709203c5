#pragma once

#include <span>
#include <vector>

#include "service/ports/race_store.h"

// Who races whom.
namespace stonecutter::service {

// How far from their own rating a searcher reaches by now.
int rating_window(const Seat& search, Time now);

// The largest field for `own` among the `others`, nearest in rating first, or nothing yet. Everyone
// in it is within the window of `own` or has `own` in theirs, and is content with its size.
std::vector<Seat> choose_field(const Seat& own, std::span<const Seat> others, Time now);

}  // namespace stonecutter::service
