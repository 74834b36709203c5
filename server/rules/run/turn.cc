#include "rules/run/turn.h"

namespace stonecutter::rules {
namespace {

IllegalMove robot_fails() { return {{"robot", "its solution does not win"}}; }

}  // namespace

TryToJudge find_try(const Turn& turn) {
  if (const auto why = why_refused(turn.format, turn.state, turn.move))
    return {IllegalMove{{"", std::string(*why)}, true}};
  const bool robot = is_command(turn.move, Command::kRobot);
  const Try* attempt = robot ? &turn.solution : std::get_if<Try>(&turn.move);
  if (attempt == nullptr) return {};
  if (robot && attempt->empty()) return {robot_fails()};
  if (auto fault = check(turn.puzzle, *attempt)) return {IllegalMove{std::move(*fault)}};
  if (auto fault = check_in_run(turn.puzzle, *attempt)) return {IllegalMove{std::move(*fault)}};
  return {std::nullopt, attempt, !robot && turn.format.assist};
}

PlayedTurn finish_turn(const Turn& turn, std::optional<Verdict> verdict) {
  if (verdict && verdict->fault) return {IllegalMove{*verdict->fault}};
  const auto* command = std::get_if<Command>(&turn.move);
  if (command != nullptr && verdict && (!verdict->won || verdict->percent < 100))
    return {robot_fails()};
  const Event judged = verdict && verdict->won ? Event::kWin : Event::kMiss;
  const Event event = command != nullptr ? event_of(*command) : judged;
  const Step taken =
      step(turn.format, turn.state, event, turn.difficulty, verdict ? verdict->percent : 100);
  return {std::nullopt, std::move(verdict), taken, event};
}

PlayedTurn play_turn(const Turn& turn) {
  TryToJudge found = find_try(turn);
  if (found.illegal) return {std::move(found.illegal)};
  if (found.attempt == nullptr) return finish_turn(turn, std::nullopt);
  return finish_turn(turn, judge(turn.puzzle, *found.attempt, found.assist));
}

}  // namespace stonecutter::rules
