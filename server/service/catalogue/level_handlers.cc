#include "service/catalogue/level_handlers.h"

#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"
#include "wire/game_names.h"

namespace stonecutter::service {

Task<v1::ListGamesResponse> LevelHandlers::list_games(const Caller&, const v1::ListGamesRequest&) {
  v1::ListGamesResponse response;
  for (const HostedGame& game : context_.games.hosted()) {
    v1::GameInfo& info = *response.add_games();
    wire::set_game(info, game.name());
    info.set_title(game.rules().title());
    info.set_rules_version(game.rules().version());
    info.set_can_generate(game.tools->draft != nullptr);
    info.set_can_solve(game.tools->solve != nullptr);
    info.set_can_rate(game.tools->player_view != nullptr);
    info.set_can_draw(game.tools->draw != nullptr);
  }
  co_return response;
}

Task<v1::GetLevelResponse> LevelHandlers::get_level(const Caller&,
                                                    const v1::GetLevelRequest& request) {
  const LevelRecord record = co_await public_level(request.id(), "id");
  v1::GetLevelResponse response;
  *response.mutable_level() = without_solution(stored_message<v1::Level>(record.message));
  co_return response;
}

Task<v1::FindLevelsResponse> LevelHandlers::find_levels(const Caller&,
                                                        const v1::FindLevelsRequest& request) {
  const GameNumber game = context_.games.named_in(request);
  const rules::Window window{request.min_difficulty(), request.has_max_difficulty()
                                                           ? request.max_difficulty()
                                                           : rules::kMaxDifficulty};
  require_valid(rules::check_range("minDifficulty", window.lowest, 0, rules::kMaxDifficulty));
  require_valid(
      rules::check_range("maxDifficulty", window.highest, window.lowest, rules::kMaxDifficulty));
  const Page page("levels." + std::string(context_.games.name_of(game)), request.page_size(),
                  request.page_token());

  Catalogue::Listing listing = co_await catalogue_->list(game, window, page);
  v1::FindLevelsResponse response;
  for (v1::Level& level : listing.levels)
    *response.add_levels() = without_solution(std::move(level));
  response.set_next_page_token(listing.next_page_token);
  co_return response;
}

Task<v1::CheckMoveResponse> LevelHandlers::check_move(const Caller& caller,
                                                      const v1::CheckMoveRequest& request) {
  const auto [game, level] = co_await level_meant(request.level());
  const rules::Try attempt = require_valid(game->codec->try_from(request.move()), "move");
  require_valid(rules::check(level.puzzle, attempt), "move");
  rules::Verdict verdict;
  if (game->has_program()) {
    verdict = co_await programs_->judge({*game, caller, ProgramJudge::Question::Kind::kPractice, 0,
                                         level, attempt, context_.clock.now()});
  } else {
    verdict = rules::judge(level.puzzle, attempt, request.assist());
  }
  require_valid(verdict.fault, "move");
  v1::CheckMoveResponse response;
  *response.mutable_outcome() = game->codec->to_message(verdict);
  co_return response;
}

Task<v1::DrawLevelResponse> LevelHandlers::draw_level(const Caller& caller,
                                                      const v1::DrawLevelRequest& request) {
  const LevelEntry level = (co_await public_level(request.id(), "id")).entry;
  v1::DrawLevelResponse response;
  response.set_svg(
      co_await pictures_->draw(caller, level, request.has_move() ? &request.move() : nullptr));
  co_return response;
}

Task<LevelRecord> LevelHandlers::public_level(const std::string& id, const char* field) {
  LevelRecord record = co_await level_with_id(*store_, id, field);
  const Time now = context_.clock.now();
  // Another replica may have given its playlist a later end at the last moment.
  if (record.playlist != kNoPlaylist && context_.playlists.is_public(record, now) &&
      !context_.playlists.is_public(record, now - evidence::kSettlingTime))
    co_await context_.feed.catch_up();
  if (!context_.playlists.is_public(record, now)) throw no_such_level(field);
  co_return record;
}

// Anyone may call, so a custom game's own code is never handed a stranger's level.
Task<std::pair<const HostedGame*, evidence::DealtLevel>> LevelHandlers::level_meant(
    const v1::Level& level) {
  const Games& games = context_.games;
  const bool has_puzzle = level.puzzle_case() != v1::Level::PUZZLE_NOT_SET;
  if (level.has_custom() || (!has_puzzle && !level.id().empty())) {
    const LevelEntry entry = (co_await public_level(level.id(), "level.id")).entry;
    const HostedGame& game = games.require(entry.game);
    co_return std::pair(&game, (co_await catalogue_->level(entry.number))->dealt);
  }
  const GameParts game = require_valid(game_of(level, games.parts()), "level");
  co_return std::pair(
      &games.require(games.number_of(game.name())),
      evidence::DealtLevel{.puzzle = require_valid(game.codec->puzzle_from(level), "level")});
}

}  // namespace stonecutter::service
