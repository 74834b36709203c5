#include "service/admin/drop_out_handlers.h"

#include <algorithm>
#include <map>

#include "service/admin/playlist_requests.h"
#include "service/api/bulk_work.h"

namespace stonecutter::service {
namespace {

// Of two that got equally far, it is the later.
std::map<Id, RunReach> furthest_by_player(const std::vector<RunReach>& latest_first) {
  std::map<Id, RunReach> furthest;
  for (const RunReach& run : latest_first) {
    RunReach& own = furthest.try_emplace(run.player, run).first->second;
    if (run.place > own.place) own = run;
  }
  return furthest;
}

void count_drop_out(const std::vector<RunReach>& runs, const rules::Format& format,
                    v1::GetPlaylistDropOutResponse& response) {
  const auto step_at = [&](int place) -> v1::DropOutStep& {
    while (response.steps_size() <= place) response.add_steps();
    return *response.mutable_steps(place);
  };
  step_at(format.list ? format.levels - 1 : 0);
  for (const auto& [player, run] : furthest_by_player(runs)) {
    response.set_players(response.players() + 1);
    v1::DropOutStep& step = step_at(std::min(run.place, format.levels - 1));
    if (run.place >= format.levels) {
      response.set_finished(response.finished() + 1);
    } else if (run.ending == RunEnding::kLost) {
      step.set_lost(step.lost() + 1);
    } else if (run.ending == RunEnding::kResigned) {
      step.set_resigned(step.resigned() + 1);
    } else {
      step.set_stopped(step.stopped() + 1);
    }
  }
  for (int left = response.players(); v1::DropOutStep & step : *response.mutable_steps()) {
    step.set_reached(left);
    left -= step.lost() + step.resigned() + step.stopped();
  }
}

}  // namespace

Task<v1::GetPlaylistDropOutResponse> DropOutHandlers::get(
    const Caller& caller, const v1::GetPlaylistDropOutRequest& request) {
  const Playlists::Shared playlist = co_await playlists_->named_in(request);
  require_zone(*playlist);
  const Time now = context_.clock.now();
  const Day day = period_named(*playlist, request.day(), now);
  v1::GetPlaylistDropOutResponse response;
  set_period(response, playlist->schedule, day);

  std::vector<RunReach> runs = co_await latest_runs(caller, *playlist, day);
  response.set_truncated(std::ssize(runs) > kMostRunsInDropOut);
  if (response.truncated()) runs.pop_back();
  response.set_runs(static_cast<int>(runs.size()));
  count_drop_out(runs, playlist->format, response);

  if (!playlist->format.list || !playlist->period_has_begun(day, now)) co_return response;
  const auto levels = co_await context_.bulk.run(caller, periods_->list(*playlist, day));
  for (int place = 0; const LevelRecord& level : levels) {
    if (place < response.steps_size()) response.mutable_steps(place++)->set_level_id(level.id);
  }
  co_return response;
}

Task<std::vector<RunReach>> DropOutHandlers::latest_runs(const Caller& caller,
                                                         const Playlist& playlist, Day day) {
  const Time start = playlist.schedule.start_of(day);
  RunReach::Position before{playlist.schedule.end_of(day)};
  std::vector<RunReach> runs;
  while (std::ssize(runs) <= kMostRunsInDropOut) {
    const int wanted =
        std::min(kRowsReadInSlice, kMostRunsInDropOut + 1 - static_cast<int>(runs.size()));
    const auto slice = co_await context_.bulk.run(
        caller, store_->runs_of_playlist(playlist.record.number, start, before, wanted));
    runs.insert(runs.end(), slice.begin(), slice.end());
    if (std::ssize(slice) < wanted) break;
    before = slice.back().position;
  }
  co_return runs;
}

}  // namespace stonecutter::service
