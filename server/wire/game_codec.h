#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <tl/expected.hpp>

#include "rules/move.h"
#include "stonecutter/v1/level.pb.h"

namespace stonecutter::wire {

template <typename T>
using Parsed = tl::expected<T, rules::Fault>;

// Between one game's values and protobuf messages. Any thread may call it.
class GameCodec {
 public:
  // The game must outlive it. The cases are the fields that its puzzles and its tries go in.
  GameCodec(const rules::Game& game, v1::Level::PuzzleCase puzzle_case, v1::Move::KindCase try_case)
      : game_(&game), puzzle_case_(puzzle_case), try_case_(try_case) {}
  virtual ~GameCodec() = default;

  [[nodiscard]] const rules::Game& game() const { return *game_; }
  // Those fields' names.
  [[nodiscard]] std::string_view puzzle_field() const;
  [[nodiscard]] std::string_view try_field() const;

  // The level's puzzle, tidied and valid.
  [[nodiscard]] Parsed<rules::Puzzle> puzzle_from(const v1::Level& level) const;
  // The same for a level that was tidy when it was stored.
  [[nodiscard]] virtual Parsed<rules::Puzzle> stored_puzzle_from(const v1::Level& level) const {
    return puzzle_from(level);
  }
  // Its ranges depend on the level, so they are left to rules::check.
  [[nodiscard]] Parsed<rules::Move> move_from(const v1::Move& move) const;
  // As move_from, but a command will not do.
  [[nodiscard]] Parsed<rules::Try> try_from(const v1::Move& move) const;

  [[nodiscard]] v1::Level to_message(const rules::Puzzle& puzzle) const;
  [[nodiscard]] v1::Move to_message(const rules::Try& attempt) const;
  [[nodiscard]] v1::Outcome to_message(const rules::Verdict& verdict) const;

  // Of the level's points that a stored win earned.
  [[nodiscard]] virtual int percent_of(const v1::Outcome&) const { return 100; }

 protected:
  // The message holds this game's field.
  [[nodiscard]] virtual rules::Puzzle read(const v1::Level& level) const = 0;
  [[nodiscard]] virtual rules::Try read(const v1::Move& move) const = 0;
  // Each sets only the fields that are the game's own.
  virtual void write(const rules::Puzzle& puzzle, v1::Level& level) const = 0;
  virtual void write(const rules::Try& attempt, v1::Move& move) const = 0;
  virtual void write(const rules::Verdict& verdict, v1::Outcome& outcome) const = 0;

 private:
  const rules::Game* game_;
  v1::Level::PuzzleCase puzzle_case_;
  v1::Move::KindCase try_case_;
};

// The one of these that the level is of.
Parsed<const GameCodec*> codec_of(const v1::Level& level, std::span<const GameCodec* const> codecs);

// A level's rulesVersion, which may be left out. A custom game's levels outlast its versions.
[[nodiscard]] rules::Check check_version(const rules::Game& game, int version);

// Of any game.
bool holds_try(const v1::Move& move);
std::optional<rules::Command> command_in(const v1::Move& move);
v1::Move to_message(rules::Command command);

// Whatever the rules have checked or worked out fits.
constexpr std::int32_t narrow(rules::Int value) { return static_cast<std::int32_t>(value); }

}  // namespace stonecutter::wire
