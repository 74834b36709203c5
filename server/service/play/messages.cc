#include "service/play/messages.h"

#include "service/api/fields.h"

namespace stonecutter::service {

v1::Progress to_message(const ProgressRecord& progress, const PlayableLevel& level, Time now) {
  const rules::RunState& state = progress.state;
  const Mode mode = progress.key.mode;
  v1::Progress message;
  message.set_turn(progress.turn);
  message.set_phase(static_cast<v1::Phase>(state.phase));
  message.set_tries_left(state.phase == rules::Phase::kPlaying ? state.tries : 0);
  message.set_robots(state.robots);
  message.set_levels_beaten(state.levels_beaten);
  message.set_score(state.score);
  message.set_can_skip(!rules::why_refused(mode, state, rules::Command::kSkip));
  message.set_assist(rules::is_forgiving(mode));
  message.set_run_id(format_id(progress.evidence.run));
  *message.mutable_level() = stored_message<v1::Level>(level.shown);
  if (mode == Mode::kDaily) {
    message.set_level_index(std::min(state.levels_beaten, rules::kDailyLevels - 1));
    *message.mutable_server_time() = timestamp_of(now);
    *message.mutable_end_time() = timestamp_of(evidence::end_of(progress.day));
  }
  return message;
}

void add_race(const Race& race, Id player, Time now, v1::Progress& progress) {
  progress.set_phase(static_cast<v1::Phase>(race.phase_of(player, now)));
  progress.set_tries_left(0);
  progress.set_race_id(race.stored().id());
  progress.set_level_index(std::min(progress.levels_beaten(), rules::kRaceLevels - 1));
  *progress.mutable_server_time() = timestamp_of(now);
  *progress.mutable_end_time() = race.stored().end_time();
  if (race.stored().has_start_time()) *progress.mutable_start_time() = race.stored().start_time();
  if (now < race.start_time()) progress.clear_level();
}

v1::Run to_message(const RunRecord& run, Time now) {
  v1::Run message;
  message.set_id(format_id(run.id));
  message.set_game(wire::to_message(run.key.game));
  message.set_mode(static_cast<v1::Mode>(run.key.mode));
  message.set_score(run.score);
  message.set_levels_beaten(run.levels_beaten);
  message.set_race_id(format_id(run.race));
  message.set_place(run.place);
  message.set_status(static_cast<v1::RunStatus>(run.status));
  *message.mutable_start_time() = timestamp_of(run.started);
  // A daily run ends at midnight, though that is only written down when its player comes back.
  const Time midnight = evidence::end_of(evidence::day_of(run.started));
  if (run.ended || (run.key.mode == Mode::kDaily && midnight <= now))
    *message.mutable_end_time() = timestamp_of(run.ended.value_or(midnight));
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
