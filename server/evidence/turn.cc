#include "evidence/turn.h"

#include <utility>

namespace stonecutter::evidence {

tl::expected<PlayedTurn, IllegalMove> play_turn(rules::Mode mode, const rules::RunState& state,
                                                const DealtLevel& level, const rules::Move& move,
                                                const rules::Try& solution) {
  if (const auto why = rules::why_refused(mode, state, move))
    return tl::unexpected(IllegalMove{{"", std::string(*why)}, true});
  const auto step_of = [&](rules::Event event) {
    return rules::step(mode, state, event, level.difficulty);
  };
  const auto* command = std::get_if<rules::Command>(&move);
  if (command != nullptr && *command != rules::Command::kRobot)
    return PlayedTurn{std::nullopt, step_of(rules::event_of(*command))};

  const bool robot = command != nullptr;
  const rules::Try& attempt = robot ? solution : std::get<rules::Try>(move);
  rules::Check fault = rules::check(level.puzzle, attempt);
  if (!fault) fault = rules::check_budget(level.puzzle, attempt);
  if (fault) return tl::unexpected(IllegalMove{*fault});
  rules::Verdict verdict = rules::judge(level.puzzle, attempt, !robot && rules::is_forgiving(mode));
  if (robot && (!verdict.won || verdict.halves_points))
    return tl::unexpected(IllegalMove{{"robot", "its solution does not win"}});
  const rules::Step step = step_of(robot ? rules::Event::kRobot : rules::event_of(verdict));
  return PlayedTurn{std::move(verdict), step};
}

tl::expected<JudgedMove, IllegalMove> judge_move(rules::Mode mode, const rules::RunState& state,
                                                 const DealtLevel& level, const rules::Move& move,
                                                 const rules::Try& solution) {
  const auto turn = play_turn(mode, state, level, move, solution);
  if (!turn) return tl::unexpected(turn.error());
  v1::Outcome outcome = turn->verdict ? wire::to_message(*turn->verdict) : v1::Outcome();
  if (!turn->verdict) *outcome.mutable_played() = wire::to_message(std::get<rules::Command>(move));
  outcome.set_points(turn->step.points);
  return JudgedMove{std::move(outcome), turn->step};
}

}  // namespace stonecutter::evidence
