#include "evidence/turn.h"

#include <utility>

namespace stonecutter::evidence {

tl::expected<JudgedMove, IllegalMove> judge_move(rules::Mode mode, const rules::RunState& state,
                                                 const DealtLevel& level, const rules::Move& move,
                                                 const rules::Try& solution) {
  if (const auto why = rules::why_refused(mode, state, move))
    return tl::unexpected(IllegalMove{{"", std::string(*why)}, true});
  const auto judged = [&](v1::Outcome outcome, rules::Event event) {
    const rules::Step step = rules::step(mode, state, event, level.difficulty);
    outcome.set_points(step.points);
    return JudgedMove{std::move(outcome), step};
  };
  const auto* command = std::get_if<rules::Command>(&move);
  if (command != nullptr && *command != rules::Command::kRobot) {
    v1::Outcome outcome;
    *outcome.mutable_played() = wire::to_message(*command);
    return judged(std::move(outcome), rules::event_of(*command));
  }

  const bool robot = command != nullptr;
  const rules::Try& attempt = robot ? solution : std::get<rules::Try>(move);
  rules::Check fault = rules::check(level.puzzle, attempt);
  if (!fault) fault = rules::check_budget(level.puzzle, attempt);
  if (fault) return tl::unexpected(IllegalMove{*fault});
  const rules::Verdict verdict =
      rules::judge(level.puzzle, attempt, !robot && rules::is_forgiving(mode));
  if (robot && (!verdict.won || verdict.halves_points))
    return tl::unexpected(IllegalMove{{"robot", "its solution does not win"}});
  return judged(wire::to_message(verdict), robot ? rules::Event::kRobot : rules::event_of(verdict));
}

}  // namespace stonecutter::evidence
