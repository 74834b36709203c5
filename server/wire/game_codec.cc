#include "wire/game_codec.h"

#include <algorithm>
#include <optional>
#include <string>

#include "wire/game_names.h"

namespace stonecutter::wire {
namespace {

tl::unexpected<rules::Fault> fault(std::string_view field, std::string problem) {
  return tl::unexpected(rules::Fault{std::string(field), std::move(problem)});
}

std::string_view field_of(v1::Move::KindCase kind) {
  return v1::Move::descriptor()->FindFieldByNumber(kind)->json_name();
}

}  // namespace

std::optional<rules::Command> command_in(const v1::Move& move) {
  if (move.has_skip()) return rules::Command::kSkip;
  if (move.has_robot()) return rules::Command::kRobot;
  if (move.has_resign()) return rules::Command::kResign;
  if (move.has_restart()) return rules::Command::kRestart;
  return std::nullopt;
}

std::string_view GameCodec::puzzle_field() const {
  return v1::Level::descriptor()->FindFieldByNumber(puzzle_case_)->json_name();
}

std::string_view GameCodec::try_field() const { return field_of(try_case_); }

Parsed<rules::Puzzle> GameCodec::puzzle_from(const v1::Level& level) const {
  if (level.puzzle_case() != puzzle_case_ || game_name_of(level) != game_->name())
    return fault("", "must hold " + game_->name());
  if (auto wrong = check_version(*game_, level.rules_version()))
    return tl::unexpected(std::move(*wrong));
  rules::Puzzle puzzle = read(level);
  if (auto invalid = rules::tidy(puzzle)) return tl::unexpected(std::move(*invalid));
  return puzzle;
}

Parsed<rules::Move> GameCodec::move_from(const v1::Move& move) const {
  if (const auto command = command_in(move)) return *command;
  if (move.kind_case() == v1::Move::KIND_NOT_SET)
    return fault(
        "", "must hold one of " + std::string(try_field()) + ", skip, robot, resign and restart");
  return try_from(move);
}

Parsed<rules::Try> GameCodec::try_from(const v1::Move& move) const {
  if (move.kind_case() == try_case_) return read(move);
  const std::string wanted = '"' + std::string(try_field()) + '"';
  if (!holds_try(move)) return fault("", "must hold " + wanted);
  return fault(field_of(move.kind_case()),
               "is a move of another game; a level of " + game_->name() + " takes " + wanted);
}

v1::Level GameCodec::to_message(const rules::Puzzle& puzzle) const {
  v1::Level level;
  level.set_rules_version(game_->version());
  write(puzzle, level);
  return level;
}

v1::Move GameCodec::to_message(const rules::Try& attempt) const {
  v1::Move move;
  write(attempt, move);
  return move;
}

v1::Outcome GameCodec::to_message(const rules::Verdict& verdict) const {
  v1::Outcome outcome;
  outcome.set_won(verdict.won);
  write(verdict.played, *outcome.mutable_played());
  write(verdict, outcome);
  return outcome;
}

Parsed<const GameCodec*> codec_of(const v1::Level& level,
                                  std::span<const GameCodec* const> codecs) {
  std::string names;
  for (const GameCodec* codec : codecs) {
    if (codec->game().name() == game_name_of(level)) return codec;
    names += (names.empty() ? "" : " or ") + codec->game().name();
  }
  if (level.has_custom()) return fault("custom.gameName", "must be a game that is here: " + names);
  // A level of other rules may well hold a puzzle that is not known here.
  const auto version_fault = [&](const GameCodec* codec) {
    return check_version(codec->game(), level.rules_version());
  };
  if (!codecs.empty() && std::ranges::all_of(codecs, [&](const GameCodec* codec) {
        return version_fault(codec).has_value();
      }))
    return tl::unexpected(*version_fault(codecs.front()));
  return fault("", "must hold " + names);
}

rules::Check check_version(const rules::Game& game, int version) {
  if (version == 0 || version == game.version() || game.format1_number() == 0) return std::nullopt;
  return rules::Fault{"rulesVersion", "must be " + std::to_string(game.version()) +
                                          " or left out, not " + std::to_string(version)};
}

bool holds_try(const v1::Move& move) {
  return move.kind_case() != v1::Move::KIND_NOT_SET && !command_in(move);
}

v1::Move to_message(rules::Command command) {
  v1::Move move;
  if (command == rules::Command::kSkip) move.mutable_skip();
  if (command == rules::Command::kRobot) move.mutable_robot();
  if (command == rules::Command::kResign) move.mutable_resign();
  if (command == rules::Command::kRestart) move.mutable_restart();
  return move;
}

}  // namespace stonecutter::wire
