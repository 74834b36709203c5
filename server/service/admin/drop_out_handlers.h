#pragma once

#include "service/admin/playlist_admin_handlers.h"

namespace stonecutter::service {

// The handler that tells designers where the players of a playlist drop out.
class DropOutHandlers {
 public:
  DropOutHandlers(const HandlerContext& context, PlayStore& store, PeriodLevels& periods,
                  PlaylistAdminHandlers& playlists)
      : context_(context), store_(&store), periods_(&periods), playlists_(&playlists) {}

  Task<v1::GetPlaylistDropOutResponse> get(const Caller& caller,
                                           const v1::GetPlaylistDropOutRequest& request);

 private:
  // Latest first, and one more than are counted if there are more.
  Task<std::vector<RunReach>> latest_runs(const Caller& caller, const Playlist& playlist, Day day);

  HandlerContext context_;
  PlayStore* store_;
  PeriodLevels* periods_;
  PlaylistAdminHandlers* playlists_;
};

}  // namespace stonecutter::service
