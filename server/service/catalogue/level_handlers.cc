#include "service/catalogue/level_handlers.h"

#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"

namespace stonecutter::service {

Task<v1::GetLevelResponse> LevelHandlers::get_level(const Caller&,
                                                    const v1::GetLevelRequest& request) {
  if (request.id().empty())
    throw Refusal(Reason::kInvalidField, rules::Fault{"id", "must be a level's id"});
  const auto records = co_await store_->levels_by_id({request.id()});
  if (records.empty() || !is_public(records[0].secret_until, clock_->now()))
    throw Refusal(Reason::kNotFound, rules::Fault{"id", "no level has this id"});
  v1::GetLevelResponse response;
  *response.mutable_level() = without_solution(stored_message<v1::Level>(records[0].message));
  co_return response;
}

Task<v1::FindLevelsResponse> LevelHandlers::find_levels(const Caller&,
                                                        const v1::FindLevelsRequest& request) {
  const rules::Game game = require_valid(wire::game_from(request.game()), "game");
  const rules::Window window{request.min_difficulty(), request.has_max_difficulty()
                                                           ? request.max_difficulty()
                                                           : rules::kMaxDifficulty};
  require_valid(rules::check_range("minDifficulty", window.lowest, 0, rules::kMaxDifficulty));
  require_valid(
      rules::check_range("maxDifficulty", window.highest, window.lowest, rules::kMaxDifficulty));
  const Page page("levels." + std::string(rules::name_of(game)), request.page_size(),
                  request.page_token());

  Catalogue::Listing listing = co_await catalogue_->list(game, window, page);
  v1::FindLevelsResponse response;
  for (v1::Level& level : listing.levels)
    *response.add_levels() = without_solution(std::move(level));
  response.set_next_page_token(listing.next_page_token);
  co_return response;
}

Task<v1::CheckMoveResponse> LevelHandlers::check_move(const Caller&,
                                                      const v1::CheckMoveRequest& request) {
  const rules::Puzzle puzzle = require_valid(wire::puzzle_from(request.level()), "level");
  const rules::Try attempt = require_valid(wire::try_from(request.move()), "move");
  require_valid(rules::check(puzzle, attempt), "move");
  v1::CheckMoveResponse response;
  *response.mutable_outcome() = wire::to_message(rules::judge(puzzle, attempt, request.assist()));
  co_return response;
}

}  // namespace stonecutter::service
