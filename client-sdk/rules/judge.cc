#include "checked.h"
#include "games/built_in.h"
#include "stonecutter/predict.h"

namespace stonecutter::predict {
namespace {

Result<v1::Outcome> outcome_of(const v1::Level& level, const v1::Move& move, bool assist,
                               bool in_run) {
  const auto found = wire::codec_of(level, games::built_in_codecs());
  if (!found) return refusal_of(found.error(), "level");
  const wire::GameCodec& codec = **found;
  const auto puzzle = codec.puzzle_from(level);
  if (!puzzle) return refusal_of(puzzle.error(), "level");
  const auto attempt = codec.try_from(move);
  rules::Check fault = attempt ? rules::check(*puzzle, *attempt) : attempt.error();
  if (!fault && in_run) fault = rules::check_in_run(*puzzle, *attempt);
  if (fault) return refusal_of(*fault, "move");
  return codec.to_message(rules::judge(*puzzle, *attempt, assist));
}

}  // namespace

tl::unexpected<Error> refusal_of(const rules::Fault& fault, std::string_view parent) {
  const rules::Fault whole = fault.within(parent);
  return tl::unexpected(
      Error{v1::CODE_INVALID_ARGUMENT, whole.describe(), "INVALID_FIELD", whole.field});
}

Result<v1::Outcome> judge(const v1::Level& level, const v1::Move& move, bool assist) {
  return outcome_of(level, move, assist, false);
}

Result<v1::Outcome> judge(const v1::Progress& progress, const v1::Move& move) {
  // Ahead of the level, which a progress that can restart may lack.
  if (move.kind_case() != v1::Move::KIND_NOT_SET && !wire::holds_try(move)) {
    return refusal_of(
        {"", "must hold a try; only the server judges a skip, a robot, a resignation or a restart"},
        "move");
  }
  return outcome_of(progress.level(), move, progress.assist(), true);
}

}  // namespace stonecutter::predict
