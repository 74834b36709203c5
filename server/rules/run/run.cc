#include "rules/run/run.h"

#include <algorithm>

namespace stonecutter::rules {
namespace {

bool beats_level(Event event) {
  return event == Event::kWin || event == Event::kHalfWin || event == Event::kRobot;
}

Step within_run(const RunState& next, int points, bool deals_level) {
  const bool complete = next.levels_beaten == kLongestRun;
  return {complete ? RunState{} : next, points, deals_level,
          RunTotals{next.levels_beaten, next.score, complete || next.phase == Phase::kOver}};
}

Step between_runs(const RunState& next, bool deals_level) {
  return {next, 0, deals_level, std::nullopt};
}

Step beat_level(RunState state, Event event, int difficulty) {
  const int points = (10 + (difficulty / 10)) * state.tries / (event == Event::kHalfWin ? 2 : 1);
  if (event == Event::kRobot) {
    --state.robots;
  } else if (++state.own_wins % kOwnWinsPerRobot == 0) {
    ++state.robots;
  }
  state.phase = Phase::kPlaying;
  state.tries = kTriesPerLevel;
  state.score += points;
  ++state.levels_beaten;
  return within_run(state, points, true);
}

Step lose_tries(RunState state, Event event) {
  state.tries = event == Event::kResign ? 0 : state.tries - 1;
  if (state.tries == 0) state.phase = Phase::kOver;
  return within_run(state, 0, event == Event::kSkip);
}

// The daily run is the endless one's `playing`, without robots and with an end.
Step as_daily(Step step) {
  RunState& next = step.next;
  next.robots = 0;
  if (next.phase != Phase::kOver && next.levels_beaten < kDailyLevels) return step;
  next.phase = Phase::kFinished;
  return {next, step.points, false, RunTotals{next.levels_beaten, next.score, true}};
}

// A race has unlimited tries and no points.
Step race_step(RunState state, Event event) {
  const bool won = beats_level(event);
  if (won) ++state.levels_beaten;
  const bool ended = event == Event::kResign || state.levels_beaten == kRaceLevels;
  if (ended) state.phase = Phase::kFinished;
  return {state, 0, won && !ended, RunTotals{state.levels_beaten, 0, ended}};
}

}  // namespace

std::string_view mode_name(Mode mode) {
  if (mode == Mode::kEndless) return "endless";
  return mode == Mode::kDaily ? "daily" : "race";
}

Event event_of(const Verdict& verdict) {
  if (!verdict.won) return Event::kMiss;
  return verdict.halves_points ? Event::kHalfWin : Event::kWin;
}

Event event_of(Command command) {
  if (command == Command::kSkip) return Event::kSkip;
  return command == Command::kRobot ? Event::kRobot : Event::kResign;
}

std::optional<std::string_view> why_refused(Mode mode, const RunState& state, const Move& move) {
  if (state.phase == Phase::kWaiting) return "the race has not started; wait for its startTime";
  if (state.phase == Phase::kFinished) {
    return mode == Mode::kRace ? "your race has ended; create, join or find another"
                               : "today's run has ended; the next begins at midnight UTC";
  }
  if (std::holds_alternative<Try>(move)) return std::nullopt;
  const Command command = std::get<Command>(move);
  if (command != Command::kResign && !is_forgiving(mode)) return "this mode has no skips or robots";
  const bool playing = state.phase == Phase::kPlaying;
  if (command == Command::kSkip && playing && state.tries == 1) {
    return "a skip costs a try and this is the last one; play it, use a robot or resign";
  }
  if (command == Command::kRobot && state.robots == 0) {
    return "no robot is held; every fifth win of a run earns one";
  }
  if (command == Command::kResign && !playing) {
    return "no run is being played, so there is nothing to resign; skip for another level";
  }
  return std::nullopt;
}

Step step(Mode mode, const RunState& state, Event event, int difficulty) {
  if (mode == Mode::kRace) return race_step(state, event);
  if (mode == Mode::kDaily) {
    return as_daily(beats_level(event) ? beat_level(state, event, difficulty)
                                       : lose_tries(state, event));
  }
  if (state.phase == Phase::kOver) {
    return event == Event::kMiss ? between_runs(state, false) : between_runs({}, true);
  }
  if (beats_level(event)) return beat_level(state, event, difficulty);
  if (state.phase == Phase::kPlaying) return lose_tries(state, event);
  if (event == Event::kSkip) return between_runs({}, true);
  return between_runs({.tries = std::max(1, state.tries - 1)}, false);
}

}  // namespace stonecutter::rules
