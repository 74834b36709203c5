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

// A position is 0 and an index among the current boards, or 1 and a past board's number.
Task<v1::ListBoardsResponse> LeaderboardHandlers::list_boards(
    const Caller&, const v1::ListBoardsRequest& request) {
  const Games& games = context_.games;
  std::optional<GameNumber> game;
  if (request.game() != v1::GAME_UNSPECIFIED || !request.game_name().empty())
    game = games.named_in(request);
  const Page page("boards." + std::string(games.name_of(game.value_or(kNoGame))),
                  request.page_size(), request.page_token());
  const Position start = page.start().value_or(Position{});
  const Time now = context_.clock.now();

  using Listed = std::pair<Position, BoardId>;
  std::vector<Listed> listed;
  const std::vector<BoardId> current = current_boards(games, now);
  for (std::int64_t index = 0; const BoardId board : current) {
    const Position position{0, index++};
    if (start <= position && game.value_or(board.game) == board.game)
      listed.emplace_back(position, board);
  }
  const int wanted = page.items_to_fetch() + static_cast<int>(current.size());
  for (const BoardId board :
       co_await store_->boards(game ? std::vector{*game} : games.known(),
                               start[0] == 0 ? Page::kLatest : start[1], wanted)) {
    if (board.end() <= now) listed.emplace_back(Position{1, board.number()}, board);
  }
  listed.resize(std::min(listed.size(), static_cast<std::size_t>(page.items_to_fetch())));

  v1::ListBoardsResponse response;
  response.set_next_page_token(page.finish(listed, &Listed::first));
  for (const auto& [position, board] : listed) {
    if (const std::string_view name = games.name_of(board.game); !name.empty())
      *response.add_boards() = to_message(board, name, now);
  }
  co_return response;
}

Task<v1::ListEntriesResponse> LeaderboardHandlers::list_entries(
    const Caller& caller, const v1::ListEntriesRequest& request) {
  const Time now = context_.clock.now();
  const BoardId board = board_named(request.board(), context_.games, now);
  const std::string_view game = context_.games.name_of(board.game);
  if (board.kind == BoardKind::kRace)
    require_valid(rules::Fault{"board", "is a race; call GetRace for its places"});
  const std::set<Id> players = players_in(request);
  const Page page(board.name(game),
                  request.page_size() != 0 ? request.page_size() : request.player_ids_size(),
                  request.page_token());

  v1::ListEntriesResponse response;
  std::vector<Placed> placed;
  (co_await boards_->get(caller, board))->read([&](const Ranking& ranking) {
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
