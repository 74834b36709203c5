#pragma once

#include "service/admin/playlist_definition.h"
#include "service/api/authorizer.h"
#include "service/playlists/period_levels.h"
#include "stonecutter/v1/playlist_admin.pb.h"

namespace stonecutter::service {

// The handlers of AdminService that define playlists.
class PlaylistAdminHandlers {
 public:
  PlaylistAdminHandlers(const HandlerContext& context, LevelStore& store,
                        const Catalogue& catalogue, FreshLevels& fresh, bool generator_is_on)
      : context_(context),
        store_(&store),
        catalogue_(&catalogue),
        fresh_(&fresh),
        generator_is_on_(generator_is_on) {}

  Task<v1::CreatePlaylistResponse> create(const Caller& caller,
                                          const v1::CreatePlaylistRequest& request);
  Task<v1::UpdatePlaylistResponse> update(const Caller& caller,
                                          const v1::UpdatePlaylistRequest& request);
  Task<v1::GetPlaylistResponse> get(const Caller& caller, const v1::GetPlaylistRequest& request);
  Task<v1::ClosePlaylistResponse> close(const Caller& caller,
                                        const v1::ClosePlaylistRequest& request);

  // As every replica has left it. Throws a Refusal unless the request means just one.
  Task<Playlists::Shared> named_in(const auto& request) {
    return named(context_.games.named_if_any(request), request.name());
  }
  // As an operator may see it: with the ids of a fixed list.
  Task<v1::Playlist> shown(PlaylistNumber number);
  // False if another change came first. `old` is null for a new one.
  Task<bool> save(const Caller& caller, const char* action, DraftPlaylist draft,
                  const Playlist* old);

 private:
  Task<Playlists::Shared> named(std::optional<GameNumber> game, std::string name);
  [[nodiscard]] GameNumber game_of(const v1::Playlist& given) const;
  void require_levels_in_window(const Playlist& playlist) const;
  // Takes the secret levels of its list, from the place `first`. `old` may be null.
  void hold_fixed_levels(const DraftPlaylist& draft, const Playlist* old, std::size_t first,
                         PlaylistChange& change) const;
  // Makes the levels of the first period that will be played, unless they are among `kept`.
  Task<> hold_fresh_levels(const Playlist& playlist, const std::vector<LevelRecord>& kept,
                           PlaylistChange& change);

  HandlerContext context_;
  LevelStore* store_;
  const Catalogue* catalogue_;
  FreshLevels* fresh_;
  bool generator_is_on_;
};

}  // namespace stonecutter::service
