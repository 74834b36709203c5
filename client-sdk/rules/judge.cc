#include "checked.h"
#include "stonecutter/predict.h"
#include "wire/convert.h"

namespace stonecutter::predict {
namespace {

Result<v1::Outcome> outcome_of(const v1::Level& level, const v1::Move& move, bool assist,
                               bool in_run) {
  const auto puzzle = puzzle_of(level);
  if (!puzzle) return tl::unexpected(puzzle.error());
  const auto attempt = wire::try_from(move);
  rules::Check fault = attempt ? rules::check(*puzzle, *attempt) : attempt.error();
  if (!fault && in_run) fault = rules::check_budget(*puzzle, *attempt);
  if (fault) return refusal_of(*fault, "move");
  return wire::to_message(rules::judge(*puzzle, *attempt, assist));
}

}  // namespace

tl::unexpected<Error> refusal_of(const rules::Fault& fault, std::string_view parent) {
  const rules::Fault whole = fault.within(parent);
  return tl::unexpected(
      Error{v1::CODE_INVALID_ARGUMENT, whole.describe(), "INVALID_FIELD", whole.field});
}

Result<rules::Puzzle> puzzle_of(const v1::Level& level) {
  return wire::puzzle_from(level).map_error(
      [](const rules::Fault& fault) { return refusal_of(fault, "level").value(); });
}

Result<v1::Outcome> judge(const v1::Level& level, const v1::Move& move, bool assist) {
  return outcome_of(level, move, assist, false);
}

Result<v1::Outcome> judge(const v1::Progress& progress, const v1::Move& move) {
  return outcome_of(progress.level(), move, progress.assist(), true);
}

}  // namespace stonecutter::predict
