#include "service/play/progress_key.h"

#include "service/playlists/messages.h"

namespace stonecutter::service {

Task<ModeId> playlist_named(const HandlerContext& context, GameNumber game, int mode,
                            const std::string& name) {
  if (name.empty())
    require_valid(rules::Fault{"playlist", "must be the name of one; ListPlaylists gives them"});
  if (mode != 0 && static_cast<Mode>(mode) != Mode::kPlaylist)
    require_valid(rules::Fault{"playlist", "cannot go with this mode; leave out one or the other"});
  auto playlist = context.playlists.find(game, name);
  if (!playlist) {
    // Another replica may have created it this very moment.
    co_await context.feed.catch_up();
    playlist = context.playlists.find(game, name);
  }
  if (!playlist) throw no_such_playlist("playlist", context.games.name_of(game), name);
  co_return ModeId::of(playlist->record.number);
}

}  // namespace stonecutter::service
