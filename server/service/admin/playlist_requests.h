#pragma once

#include <string>

#include "service/api/fields.h"
#include "service/catalogue/fresh_levels.h"
#include "service/views/handler_context.h"

// The steps that several of an operator's requests about a playlist have in common.
namespace stonecutter::service {

// Why a level that is secret or retired cannot be put into the playlist, if it cannot.
rules::Check check_free(const LevelRecord& level, PlaylistNumber playlist,
                        const HandlerContext& context);

// A shortage is a fault of the request's `field`, since asking again will not help.
Task<FreshLevels::Set> find_for_operator(FreshLevels& fresh, const HostedGame& game,
                                         FreshLevels::Order order, const char* field);

// The one that a request's `day` names, or else the current one. Throws a Refusal if there is none.
Day period_named(const Playlist& playlist, const std::string& given, Time now);

void set_period(auto& response, const Schedule& schedule, Day day) {
  response.set_day(evidence::format_day(day));
  *response.mutable_start_time() = timestamp_of(schedule.start_of(day));
  if (const Time end = schedule.end_of(day); end != Time::max())
    *response.mutable_end_time() = timestamp_of(end);
}

// Its game and name, for the audit log. Support reads that, so it never names a level.
std::string logged_name(const Playlist& playlist);

}  // namespace stonecutter::service
