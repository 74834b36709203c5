#include "service/play/messages.h"

#include "service/api/fields.h"
#include "wire/game_names.h"

namespace stonecutter::service {

v1::Progress to_message(const ProgressRecord& progress, const PlayMode& mode,
                        const PlayableLevel& level, Time now) {
  const rules::RunState& state = progress.state;
  const rules::Format& format = mode.format;
  v1::Progress message;
  message.set_turn(progress.turn);
  message.set_phase(static_cast<v1::Phase>(state.phase));
  message.set_tries_left(state.phase == rules::Phase::kPlaying && format.tries > 0 ? state.tries
                                                                                   : 0);
  message.set_robots(state.robots);
  message.set_levels_beaten(state.levels_beaten);
  message.set_score(state.score);
  message.set_can_skip(!rules::why_refused(format, state, rules::Command::kSkip));
  message.set_assist(format.assist);
  message.set_run_id(format_id(progress.evidence.run));
  *message.mutable_level() = stored_message<v1::Level>(level.public_message);
  if (mode.period.shares_levels)
    message.set_level_index(std::min(state.levels_beaten, format.levels - 1));
  if (const Time end = mode.period.end_of(progress.day); end != Time::max()) {
    *message.mutable_server_time() = timestamp_of(now);
    *message.mutable_end_time() = timestamp_of(end);
  }
  return message;
}

v1::Outcome to_message(const GameParts& game, const rules::Move& move,
                       const rules::PlayedTurn& played) {
  v1::Outcome outcome = played.verdict ? game.codec->to_message(*played.verdict) : v1::Outcome();
  if (!played.verdict) *outcome.mutable_played() = wire::to_message(std::get<rules::Command>(move));
  outcome.set_points(played.step.points);
  return outcome;
}

v1::Run to_message(const RunRecord& run, const Games& games, Time now) {
  v1::Run message;
  message.set_id(format_id(run.id));
  wire::set_game(message, games.name_of(run.key.game));
  message.set_mode(static_cast<v1::Mode>(run.key.mode));
  message.set_score(run.score);
  message.set_levels_beaten(run.levels_beaten);
  message.set_race_id(format_id(run.race));
  message.set_place(run.place);
  message.set_moves_removed(run.moves_removed);
  message.set_status(static_cast<v1::RunStatus>(run.status));
  *message.mutable_start_time() = timestamp_of(run.started);
  // A run ends with its period, though that is only written down when its player comes back.
  const evidence::Period& period = evidence::period_of(run.key.mode);
  const Time period_end = period.end_of(period.start_at(run.started));
  if (run.ended || period_end <= now)
    *message.mutable_end_time() = timestamp_of(run.ended.value_or(period_end));
  return message;
}

v1::PastMove to_message(const MoveRecord& move) {
  v1::PastMove message;
  message.set_turn(move.turn);
  message.set_level_id(move.level_id);
  *message.mutable_move() = stored_message<v1::Move>(move.move);
  *message.mutable_outcome() = stored_message<v1::Outcome>(move.outcome);
  *message.mutable_time() = timestamp_of(move.time);
  message.set_run_id(format_id(move.run));
  return message;
}

}  // namespace stonecutter::service
