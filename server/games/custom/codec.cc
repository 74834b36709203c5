#include "games/custom/codec.h"

namespace stonecutter::custom {

rules::Puzzle TextCodec::read(const v1::Level& level) const {
  return text_game_->puzzle_of(level.custom().text());
}

rules::Try TextCodec::read(const v1::Move& move) const { return try_of(move.custom().text()); }

void TextCodec::write(const rules::Puzzle& puzzle, v1::Level& level) const {
  level.mutable_custom()->set_game_name(game().name());
  level.mutable_custom()->set_text(text_of(puzzle));
}

void TextCodec::write(const rules::Try& attempt, v1::Move& move) const {
  move.mutable_custom()->set_text(text_of(attempt));
}

void TextCodec::write(const rules::Verdict& verdict, v1::Outcome& outcome) const {
  outcome.mutable_custom()->set_percent(percent_earned(verdict));
  outcome.mutable_custom()->set_rules_version(game().version());
  outcome.mutable_custom()->set_detail(verdict.detail.as<std::string>());
}

}  // namespace stonecutter::custom
