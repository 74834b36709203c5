#include "service/playlists/listing_handlers.h"

#include <algorithm>
#include <limits>

#include "service/api/page.h"
#include "service/playlists/messages.h"

namespace stonecutter::service {

// A position is 0 among those that have not ended, or else 1, and a playlist's number.
Task<v1::ListPlaylistsResponse> PlaylistListingHandlers::list_playlists(
    const Caller&, const v1::ListPlaylistsRequest& request) {
  constexpr std::int64_t kLastNumber = std::numeric_limits<std::int16_t>::max();
  const std::optional<GameNumber> game = context_.games.named_if_any(request);
  const Page page("playlists." + std::string(context_.games.name_of(game.value_or(kNoGame))),
                  request.page_size(), request.page_token());
  const Position start = page.start().value_or(Position{});
  const Time now = context_.clock.now();
  const auto position_of = [now](const Playlists::Shared& own) {
    return Position{own->has_ended(now) ? 1 : 0, static_cast<std::int64_t>(own->record.number)};
  };

  std::vector<Playlists::Shared> listed = context_.playlists.not_ended(now);
  std::erase_if(listed, [&](const Playlists::Shared& own) {
    return position_of(own) < start || game.value_or(own->record.game) != own->record.game;
  });
  listed.resize(std::min(listed.size(), static_cast<std::size_t>(page.items_to_fetch())));
  const auto latest =
      static_cast<PlaylistNumber>(start[0] == 0 ? kLastNumber : std::min(start[1], kLastNumber));
  std::ranges::move(context_.playlists.ended(
                        game, latest, page.items_to_fetch() - static_cast<int>(listed.size()), now),
                    std::back_inserter(listed));

  v1::ListPlaylistsResponse response;
  response.set_next_page_token(page.finish(listed, position_of));
  for (const Playlists::Shared& playlist : listed)
    *response.add_playlists() = to_message(*playlist, now);
  co_return response;
}

}  // namespace stonecutter::service
