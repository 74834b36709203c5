#include "service/boards/leaderboard_handlers.h"

#include <algorithm>
#include <set>

#include "service/api/page.h"
#include "service/boards/messages.h"

namespace stonecutter::service {
namespace {

struct Placed {
  Standing standing;
  std::size_t place;
};

std::set<Id> players_in(const v1::ListEntriesRequest& request) {
  if (request.player_ids_size() > kLargestPageSize)
    require_valid(
        rules::Fault{"playerIds", fmt::format("must hold at most {} ids", kLargestPageSize)});
  if (!request.player_ids().empty() && !request.around_player_id().empty())
    require_valid(rules::Fault{"aroundPlayerId", "cannot go with playerIds"});
  std::set<Id> players;
  for (int i = 0; i < request.player_ids_size(); ++i) {
    if (*players.insert(parse_id(request.player_ids(i))).first == kNoId)
      require_valid(rules::Fault{fmt::format("playerIds[{}]", i), "is not a player's id"});
  }
  return players;
}

std::vector<Placed> page_among(const Ranking& ranking, const Page& page,
                               const std::set<Id>& players) {
  std::vector<Placed> placed;
  for (const Id player : players) {
    const auto standing = ranking.of(player);
    if (standing && standing->key >= page.start().value_or(standing->key))
      placed.push_back({*standing, ranking.place_at(standing->key)});
  }
  std::ranges::sort(placed, {}, &Placed::place);
  if (std::ssize(placed) > page.items_to_fetch())
    placed.erase(placed.begin() + page.items_to_fetch(), placed.end());
  return placed;
}

std::vector<Placed> page_of_all(const Ranking& ranking, const Page& page,
                                const std::string& around) {
  const auto fetched = static_cast<std::size_t>(page.items_to_fetch());
  std::size_t place = 0;
  if (page.start()) {
    place = ranking.place_at(*page.start());
  } else if (!around.empty()) {
    const auto own = ranking.place_of(parse_id(around));
    if (!own)
      throw Refusal(Reason::kNotFound,
                    rules::Fault{"aroundPlayerId", "has no entry on this board"});
    place = ranking.first_around(*own, fetched - 1);
  }
  std::vector<Placed> placed;
  placed.reserve(fetched);
  for (const Standing& standing : ranking.slice(place, fetched))
    placed.push_back({standing, place++});
  return placed;
}

}  // namespace

// A position is 0 and a place among the current boards, or 1 and a past board's number.
Task<v1::ListBoardsResponse> LeaderboardHandlers::list_boards(
    const Caller&, const v1::ListBoardsRequest& request) {
  // An open playlist's place is after every preset's, and does not move when another closes.
  constexpr std::int64_t kPlaylistPlaces = std::int64_t{1} << 32;
  const Games& games = context_.games;
  const std::optional<GameNumber> game = games.named_if_any(request);
  const Page page("boards." + std::string(games.name_of(game.value_or(kNoGame))),
                  request.page_size(), request.page_token());
  const Position start = page.start().value_or(Position{});
  const Time now = context_.clock.now();

  using Listed = std::pair<Position, BoardId>;
  std::vector<Listed> listed;
  int current = 0;
  const auto add_current = [&](std::int64_t place, BoardId board) {
    ++current;
    if (start <= Position{0, place} && game.value_or(board.game) == board.game)
      listed.emplace_back(Position{0, place}, board);
  };
  for (const BoardId board : current_preset_boards(games, now)) add_current(current, board);
  for (const BoardId board : current_playlist_boards(context_.playlists, now))
    add_current(kPlaylistPlaces + static_cast<std::int64_t>(board.playlist), board);
  if (const int wanted = page.items_to_fetch() - static_cast<int>(listed.size()); wanted > 0) {
    for (const BoardId board :
         co_await store_->boards(game ? std::vector{*game} : games.known(),
                                 start[0] == 0 ? Page::kLatest : start[1], wanted + current)) {
      if (board_with(board, context_).has_ended(now))
        listed.emplace_back(Position{1, board.number()}, board);
    }
  }
  listed.resize(std::min(listed.size(), static_cast<std::size_t>(page.items_to_fetch())));

  v1::ListBoardsResponse response;
  response.set_next_page_token(page.finish(listed, &Listed::first));
  for (const auto& [position, board] : listed) {
    if (const std::string_view name = games.name_of(board.game); !name.empty())
      *response.add_boards() = to_message(board_with(board, context_), name, now);
  }
  co_return response;
}

Task<v1::ListEntriesResponse> LeaderboardHandlers::list_entries(
    const Caller& caller, const v1::ListEntriesRequest& request) {
  const Time now = context_.clock.now();
  const FoundBoard board = board_named(request.board(), context_, now);
  const std::string_view game = context_.games.name_of(board.id.game);
  if (board.kind == BoardKind::kRace)
    require_valid(rules::Fault{"board", "is a race; call GetRace for its places"});
  const std::set<Id> players = players_in(request);
  const Page page(board.name,
                  request.page_size() != 0 ? request.page_size() : request.player_ids_size(),
                  request.page_token());

  v1::ListEntriesResponse response;
  std::vector<Placed> placed;
  (co_await boards_->get(caller, board.id))->read([&](const Ranking& ranking) {
    placed = players.empty() ? page_of_all(ranking, page, request.around_player_id())
                             : page_among(ranking, page, players);
    response.set_total_size(static_cast<int>(ranking.size()));
  });
  response.set_next_page_token(
      page.finish(placed, [](const Placed& own) { return own.standing.key; }));
  *response.mutable_board() = to_message(board, game, now);

  std::vector<Id> ids(placed.size());
  std::ranges::transform(placed, ids.begin(),
                         [](const Placed& own) { return own.standing.player; });
  const std::vector<std::string> names = co_await context_.names.of(std::move(ids));
  for (std::size_t i = 0; i < placed.size(); ++i)
    *response.add_entries() = to_message(placed[i].standing, placed[i].place, names[i]);
  co_return response;
}

}  // namespace stonecutter::service
