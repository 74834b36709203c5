#pragma once

#include "games/custom/text_game.h"
#include "wire/game_codec.h"

namespace stonecutter::custom {

// For any TextGame, which must outlive it.
class TextCodec final : public wire::GameCodec {
 public:
  explicit TextCodec(const TextGame& game)
      : GameCodec(game, v1::Level::kCustom, v1::Move::kCustom), text_game_(&game) {}

  [[nodiscard]] const TextGame& text_game() const { return *text_game_; }

  // It does not ask the game, which may be far away, absent, or of a later version.
  [[nodiscard]] wire::Parsed<rules::Puzzle> stored_puzzle_from(
      const v1::Level& level) const override {
    return read(level);
  }

  [[nodiscard]] int percent_of(const v1::Outcome& win) const override {
    return win.custom().percent();
  }

 private:
  [[nodiscard]] rules::Puzzle read(const v1::Level& level) const override;
  [[nodiscard]] rules::Try read(const v1::Move& move) const override;
  void write(const rules::Puzzle& puzzle, v1::Level& level) const override;
  void write(const rules::Try& attempt, v1::Move& move) const override;
  void write(const rules::Verdict& verdict, v1::Outcome& outcome) const override;

  const TextGame* text_game_;
};

// As an outcome shows it.
inline int percent_earned(const rules::Verdict& verdict) {
  return verdict.won ? verdict.percent : 0;
}

}  // namespace stonecutter::custom
