#include "service/catalogue/level_pictures.h"

#include "evidence/crypto.h"
#include "levels/draw/svg.h"
#include "service/api/bulk_work.h"
#include "service/api/fields.h"
#include "service/support/interruption.h"

namespace stonecutter::service {
namespace {

levels::Drawing draw_here(const GameParts& game, const rules::Puzzle& puzzle,
                          const rules::Try* attempt) {
  if (attempt != nullptr) {
    if (auto fault = rules::judge(puzzle, *attempt, false).fault)
      return {.fault = std::move(fault)};
  }
  return {levels::svg::document(levels::kPictureSize, game.tools->draw(puzzle, attempt))};
}

Task<GameParts::Drawn> draw_in_program(const GameParts& game, const rules::Puzzle& puzzle,
                                       const rules::Try* attempt) {
  std::optional<GameParts::Drawn> drawn;
  co_await suspend([&](Resume resume) {
    game.draw_later(puzzle, attempt, [&drawn, resume = std::move(resume)](GameParts::Drawn answer) {
      drawn.emplace(std::move(answer));
      resume();
    });
  });
  co_return value_of(std::move(drawn), "a program's picture is waited for");
}

std::string key_of_picture(const evidence::DealtLevel& level, const rules::Try* attempt) {
  std::string bytes = level.id;
  if (attempt != nullptr) level.puzzle.game->append_bytes(bytes, *attempt);
  return evidence::sha256(bytes);
}

}  // namespace

Task<std::string> LevelPictures::draw(const Caller& caller, LevelEntry level,
                                      const v1::Move* move) {
  const HostedGame& game = context_.games.require(level.game);
  if (!game.tools->draw) throw Refusal(Reason::kCannotDraw, game.tools->cannot("draw levels"));
  const auto playable = co_await catalogue_->level(level.number);
  const evidence::DealtLevel& dealt = playable->dealt;
  std::optional<rules::Try> given;
  if (move != nullptr) {
    given = require_valid(game.codec->try_from(*move), "move");
    require_valid(rules::check(dealt.puzzle, *given), "move");
  }
  const rules::Try* attempt = given ? &*given : nullptr;

  levels::Drawing drawing;
  if (game.has_program()) {
    drawing = co_await ask_program(caller, game, dealt, attempt);
  } else {
    drawing = co_await context_.bulk.compute(
        caller, [&] { return draw_here(game, dealt.puzzle, attempt); });
  }
  require_valid(drawing.fault, "move");
  if (drawing.svg.empty())
    throw Refusal(Reason::kCannotDraw, "the game " + game.name() + " refused to draw this");
  co_return std::move(drawing.svg);
}

Task<levels::Drawing> LevelPictures::ask_program(const Caller& caller, const HostedGame& game,
                                                 const evidence::DealtLevel& level,
                                                 const rules::Try* attempt) {
  const std::string key = key_of_picture(level, attempt);
  if (auto svg = drawn_by_programs_.get(key)) co_return levels::Drawing{std::move(*svg)};

  const auto turn = co_await one_at_a_time_.lock(static_cast<std::uint64_t>(game.number) ^
                                                 std::hash<std::string>()(caller.address()));
  caller.interruption->check();
  const bool is_operator = !caller.actor.empty();
  const FailureGuard::Sender sender{game.number, caller};
  if (!is_operator) std::ignore = guard_.admit(sender);
  GameParts::Drawn drawn = co_await draw_in_program(game, level.puzzle, attempt);
  if (!drawn) {
    if (!drawn.error().is_caused_by_the_question()) throw std::move(drawn.error());
    if (is_operator) throw Refusal(Reason::kGameFailed, drawn.error().what());
    guard_.count_failure(sender);
    throw std::move(drawn.error());
  }
  if (!drawn->svg.empty() && drawn->svg.size() <= kLargestPictureCached)
    drawn_by_programs_.put(key, drawn->svg);
  co_return std::move(*drawn);
}

}  // namespace stonecutter::service
