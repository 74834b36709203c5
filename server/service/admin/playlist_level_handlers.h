#pragma once

#include "service/admin/playlist_admin_handlers.h"

namespace stonecutter::service {

// The handlers of AdminService that show and change the levels of one period of a playlist.
class PlaylistLevelHandlers {
 public:
  PlaylistLevelHandlers(const HandlerContext& context, LevelStore& store, FreshLevels& fresh,
                        PeriodLevels& periods, PlaylistAdminHandlers& playlists)
      : context_(context),
        store_(&store),
        fresh_(&fresh),
        periods_(&periods),
        playlists_(&playlists) {}

  Task<v1::PreviewPlaylistResponse> preview(const Caller& caller,
                                            const v1::PreviewPlaylistRequest& request);
  Task<v1::ReplacePlaylistLevelResponse> replace(const Caller& caller,
                                                 const v1::ReplacePlaylistLevelRequest& request);

 private:
  struct Period {
    Playlists::Shared playlist;
    Day day;
    std::vector<LevelRecord> levels;
  };

  // With its fresh levels made, unless it has ended.
  Task<Period> period_in(const auto& request);
  Task<LevelRecord> level_named(const Playlist& playlist, const std::string& id);
  // Each returns the new level, or nothing if another change came first.
  Task<std::optional<LevelRecord>> replace_fixed(const Caller& caller, const Period& period,
                                                 std::size_t place, const std::string& new_id);
  Task<std::optional<LevelRecord>> replace_fresh(const Caller& caller, Period period,
                                                 std::size_t place, const std::string& new_id);

  HandlerContext context_;
  LevelStore* store_;
  FreshLevels* fresh_;
  PeriodLevels* periods_;
  PlaylistAdminHandlers* playlists_;
};

}  // namespace stonecutter::service
