#include "service/play/turn.h"

#include "service/api/fields.h"
#include "service/support/ids.h"

namespace stonecutter::service {
namespace {

// Endless is on the player's side.
constexpr bool kAssist = true;

v1::Outcome outcome_of(rules::Command command, const Level& level) {
  if (command == rules::Command::kRobot) {
    return wire::to_message(rules::judge(level.puzzle, level.solution, false));
  }
  v1::Outcome outcome;
  *outcome.mutable_played() = wire::to_message(command);
  return outcome;
}

}  // namespace

JudgedMove judge_move(const rules::RunState& state, const Level& level, const rules::Move& move) {
  const auto judged = [&](v1::Outcome outcome, rules::Event event) {
    const rules::Step step = rules::step(state, event, level.shown.difficulty());
    outcome.set_points(step.points);
    return JudgedMove{std::move(outcome), step};
  };
  if (const auto* command = std::get_if<rules::Command>(&move)) {
    if (const auto why = rules::why_refused(state, *command)) {
      throw Refusal(Reason::kMoveNotAllowed, rules::Fault{"move", std::string(*why)});
    }
    return judged(outcome_of(*command, level), rules::event_of(*command));
  }
  const auto& attempt = std::get<rules::Try>(move);
  require_valid(rules::check(level.puzzle, attempt), "move");
  require_valid(rules::check_budget(level.puzzle, attempt), "move");
  const rules::Verdict verdict = rules::judge(level.puzzle, attempt, kAssist);
  return judged(wire::to_message(verdict), rules::event_of(verdict));
}

v1::Progress progress_message(const ProgressRecord& progress, const Level& level) {
  const rules::RunState& state = progress.state;
  v1::Progress message;
  message.set_turn(progress.turn);
  message.set_phase(static_cast<v1::Phase>(state.phase));
  message.set_tries_left(state.phase == rules::Phase::kPlaying ? state.tries : 0);
  message.set_robots(state.robots);
  message.set_levels_beaten(state.levels_beaten);
  message.set_score(state.score);
  message.set_can_skip(!rules::why_refused(state, rules::Command::kSkip));
  message.set_assist(kAssist);
  message.set_run_id(format_id(progress.run));
  *message.mutable_level() = level.shown;
  return message;
}

}  // namespace stonecutter::service
