#include "service/play/messages.h"

#include "service/api/fields.h"
#include "wire/codec/binary.h"
#include "wire/game_names.h"

namespace stonecutter::service {
namespace {

void add_times(const PlayMode& mode, Day day, Time now, v1::Progress& message) {
  const Time end = mode.schedule.end_of(day);
  if (end != Time::max() || mode.playlist) *message.mutable_server_time() = timestamp_of(now);
  if (mode.playlist && !mode.schedule.has_period(day)) return;
  if (end != Time::max()) *message.mutable_end_time() = timestamp_of(end);
  if (mode.playlist) *message.mutable_start_time() = timestamp_of(mode.schedule.start_of(day));
}

void add_playlist(const rules::Format& format, const rules::RunState& state, bool has_ended,
                  v1::Progress& message) {
  if (format.list) message.set_level_count(format.levels);
  if (format.runs > 0 || has_ended)
    message.set_runs_left(has_ended ? 0 : std::max(0, format.runs - state.earlier_runs - 1));
  message.set_can_restart(!has_ended &&
                          !rules::why_refused(format, state, rules::Command::kRestart));
}

}  // namespace

v1::Progress to_message(const ProgressRecord& progress, const PlayMode& mode,
                        const PlayableLevel& level, const Contest* contest, Time now) {
  rules::RunState state = progress.state;
  const bool has_ended = mode.playlist && mode.playlist->period_has_ended(progress.day, now);
  if (has_ended) state.phase = rules::Phase::kFinished;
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
  if (contest == nullptr || !contest->hides_levels(now))
    wire::set_encoded_field(message, v1::Progress::kLevelFieldNumber, level.public_message);
  if (format.list) message.set_level_index(std::min(state.place(), format.levels - 1));
  add_times(mode, progress.day, now, message);
  if (mode.playlist) add_playlist(format, state, has_ended, message);
  if (contest != nullptr) contest->show(message, now);
  return message;
}

v1::Progress outside_of(const PlayMode& mode, int turn, Time now) {
  const bool has_ended = mode.playlist->has_ended(now);
  v1::Progress message;
  message.set_turn(turn);
  message.set_phase(has_ended ? v1::PHASE_FINISHED : v1::PHASE_WAITING);
  message.set_assist(mode.format.assist);
  add_times(mode, mode.playlist->current_day(now), now, message);
  add_playlist(mode.format, rules::first_state(mode.format), has_ended, message);
  return message;
}

v1::Outcome to_message(const GameParts& game, const rules::Move& move,
                       const rules::PlayedTurn& played) {
  v1::Outcome outcome = played.verdict ? game.codec->to_message(*played.verdict) : v1::Outcome();
  if (!played.verdict) *outcome.mutable_played() = wire::to_message(std::get<rules::Command>(move));
  outcome.set_points(played.step.points);
  return outcome;
}

v1::Run to_message(const RunRecord& run, const HandlerContext& context, Time now) {
  const ModeTerms mode = context.playlists.terms_of(run.key.mode);
  v1::Run message;
  message.set_id(format_id(run.id));
  wire::set_game(message, context.games.name_of(run.key.game));
  set_mode(message, mode);
  message.set_score(run.score);
  message.set_levels_beaten(run.levels_beaten);
  message.set_race_id(format_id(run.race));
  message.set_place(run.place);
  message.set_moves_removed(run.moves_removed);
  message.set_status(static_cast<v1::RunStatus>(run.status));
  *message.mutable_start_time() = timestamp_of(run.started);
  // A run ends with its period, though that is only written down when its player comes back.
  const Time period_end = mode.schedule.end_of(mode.schedule.day_at(run.started));
  if (run.ended || period_end <= now || (mode.playlist && mode.playlist->has_ended(now)))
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
