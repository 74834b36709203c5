#include "rules/run/run.h"

#include <algorithm>

namespace stonecutter::rules {
namespace {

bool beats_level(Event event) { return event == Event::kWin || event == Event::kRobot; }

bool has_run_left(const Format& format, const RunState& state) {
  return format.runs == 0 || state.earlier_runs + 1 < format.runs;
}

std::optional<std::string_view> why_no_restart(const Format& format, const RunState& state) {
  if (format.warm_up || format.runs == 1) return "this mode has no restarts";
  if (state.phase != Phase::kFinished) return "the run goes on; resign it first";
  if (!has_run_left(format, state)) return format.after_the_end;
  return std::nullopt;
}

// After a miss that costs no try.
int lower_price(int tries) { return std::max(1, tries - 1); }

// A move that begins no run: a miss or a skip in warm-up, or any move once a run is over.
Step between_runs(const Format& format, RunState state, Event event) {
  if (event != Event::kMiss) return {first_state(format), 0, true};
  if (state.phase == Phase::kWarmUp) state = {Phase::kWarmUp, lower_price(state.tries)};
  return {state};
}

Step beat_level(const Format& format, RunState state, Event event, int difficulty, int percent) {
  int points = 0;
  if (event == Event::kRobot) --state.robots;
  if (format.points) {
    points = (format.base_points + (difficulty / 10)) * state.tries * percent / 100;
    state.tries = first_tries(format);
    if (event == Event::kWin) ++state.own_wins;
  }
  if (event == Event::kWin && format.wins_per_robot > 0 &&
      state.own_wins % format.wins_per_robot == 0)
    ++state.robots;
  state.phase = Phase::kPlaying;
  state.score += points;
  ++state.levels_beaten;
  return {state, points, true};
}

Step fail_level(const Format& format, RunState state, Event event) {
  if (event == Event::kResign) {
    if (format.points) state.tries = 0;
  } else if (event == Event::kSkip && (format.list || format.tries == 0)) {
    state.tries = first_tries(format);
    if (format.list) ++state.levels_skipped;
  } else if (format.tries > 0) {
    --state.tries;
  } else if (format.points) {
    state.tries = lower_price(state.tries);
  }
  if (event == Event::kResign || state.tries == 0) state.phase = Phase::kOver;
  return {state, 0, event == Event::kSkip};
}

}  // namespace

Check check_start_tries(const Format& format, Int tries) {
  const int most = first_tries(format);
  return check_range("startTries", tries, format.warm_up ? 1 : most, most);
}

Event event_of(Command command) {
  if (command == Command::kSkip) return Event::kSkip;
  if (command == Command::kRestart) return Event::kRestart;
  return command == Command::kRobot ? Event::kRobot : Event::kResign;
}

std::optional<std::string_view> why_refused(const Format& format, const RunState& state,
                                            const Move& move) {
  if (state.phase == Phase::kWaiting) return "the race has not started; wait for its startTime";
  if (is_command(move, Command::kRestart)) return why_no_restart(format, state);
  if (state.phase == Phase::kFinished)
    return has_run_left(format, state) && !format.warm_up ? "the run has ended; restart for another"
                                                          : format.after_the_end;
  const bool playing = state.phase == Phase::kPlaying;
  const bool skip = is_command(move, Command::kSkip);
  const bool robot = is_command(move, Command::kRobot);
  if ((skip || robot) && !format.skips && format.wins_per_robot == 0)
    return "this mode has no skips or robots";
  if (skip && !format.skips) return "this mode has no skips";
  if (robot && format.wins_per_robot == 0) return "this mode has no robots";
  if (skip && playing && !format.list && format.tries > 0 && state.tries == 1)
    return "a skip costs a try and this is the last one; play it, use a robot or resign";
  if (robot && state.robots == 0) return "no robot is held; a run's own wins earn them";
  if (is_command(move, Command::kResign) && !playing)
    return "no run is being played, so there is nothing to resign; skip for another level";
  return std::nullopt;
}

Step step(const Format& format, const RunState& state, Event event, int difficulty, int percent) {
  if (event == Event::kRestart) {
    RunState next = first_state(format);
    next.earlier_runs = state.earlier_runs + 1;
    return {next, 0, true};
  }
  const bool begins_run = state.phase == Phase::kWarmUp && beats_level(event);
  if (format.warm_up && state.phase != Phase::kPlaying && !begins_run)
    return between_runs(format, state, event);

  Step taken = beats_level(event) ? beat_level(format, state, event, difficulty, percent)
                                  : fail_level(format, state, event);
  RunState& next = taken.next;
  const bool complete = next.place() >= format.levels;
  if (format.most_moves > 0 && ++next.moves == format.most_moves) next.phase = Phase::kOver;
  taken.run = {next.levels_beaten, next.score, complete || next.phase == Phase::kOver};
  if (format.warm_up) {
    if (complete) next = first_state(format);
  } else if (taken.run->ended) {
    next.phase = Phase::kFinished;
    taken.deals_level = false;
  }
  return taken;
}

}  // namespace stonecutter::rules
