#pragma once

#include <functional>
#include <optional>

#include "context.h"
#include "stonecutter/v1/race_service.pb.h"

// The calls of a race that last.
namespace stonecutter::sdk {

Result<v1::FindRaceResponse> search_for_race(Context& context, v1::FindRaceRequest request);
Result<std::optional<v1::Race>> cancel_search(Context& context);

// `on_event` must outlive what the context delivers.
Result<void> watch_race(Context& context, v1::WatchRaceRequest request,
                        const std::function<void(const v1::RaceEvent&)>& on_event);

}  // namespace stonecutter::sdk
