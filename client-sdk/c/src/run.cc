#include "rules/run/run.h"

#include <string>

#include "boundary.h"

namespace stonecutter::c {
namespace {

using rules::Event;

static_assert(STONECUTTER_EVENT_MISS == static_cast<int>(Event::kMiss) &&
              STONECUTTER_EVENT_WIN == static_cast<int>(Event::kWin) &&
              STONECUTTER_EVENT_HALF_WIN == static_cast<int>(Event::kHalfWin) &&
              STONECUTTER_EVENT_SKIP == static_cast<int>(Event::kSkip) &&
              STONECUTTER_EVENT_ROBOT == static_cast<int>(Event::kRobot) &&
              STONECUTTER_EVENT_RESIGN == static_cast<int>(Event::kResign));

// Far more than a run can score, and far less than would overflow.
constexpr int kHighestScore = 1'000'000'000;

rules::Check check_mode(std::int32_t mode) {
  return rules::check_range("mode", mode, STONECUTTER_MODE_ENDLESS, STONECUTTER_MODE_RACE);
}

rules::Check check_run(const stonecutter_run& run) {
  const bool has_tries =
      run.phase == STONECUTTER_PHASE_WARM_UP || run.phase == STONECUTTER_PHASE_PLAYING;
  for (const rules::Check& fault :
       {check_mode(run.mode),
        rules::check_range("phase", run.phase, STONECUTTER_PHASE_WARM_UP,
                           STONECUTTER_PHASE_WAITING),
        rules::check_range("tries", run.tries, has_tries ? 1 : 0, rules::kTriesPerLevel),
        rules::check_range("robots", run.robots, 0, rules::kLongestRun),
        rules::check_range("own_wins", run.own_wins, 0, rules::kLongestRun),
        rules::check_range("levels_beaten", run.levels_beaten, 0, rules::kLongestRun - 1),
        rules::check_range("score", run.score, 0, kHighestScore)}) {
    if (fault) return within("run", fault);
  }
  return std::nullopt;
}

// A run's rules ask only what kind of move it was.
rules::Move move_of(Event event) {
  if (event == Event::kSkip) return rules::Command::kSkip;
  if (event == Event::kRobot) return rules::Command::kRobot;
  if (event == Event::kResign) return rules::Command::kResign;
  return rules::Try();
}

stonecutter_run run_of(std::int32_t mode, const rules::RunState& state) {
  return {mode,           static_cast<std::int32_t>(state.phase),
          state.tries,    state.robots,
          state.own_wins, state.levels_beaten,
          state.score};
}

}  // namespace

extern "C" std::int32_t stonecutter_run_begin(std::int32_t mode, stonecutter_run* run,
                                              stonecutter_error* error) {
  if (auto fault = check_given({{"run", run}})) return fail(*fault, error);
  if (auto fault = check_mode(mode)) return fail(*fault, error);
  *run = run_of(mode, rules::first_state(static_cast<rules::Mode>(mode)));
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_run_step(stonecutter_run* run, std::int32_t event,
                                             std::int32_t difficulty, stonecutter_step* step,
                                             stonecutter_error* error) {
  if (auto fault = check_given({{"run", run}, {"step", step}})) return fail(*fault, error);
  if (auto fault = check_run(*run)) return fail(*fault, error);
  if (auto fault =
          rules::check_range("event", event, STONECUTTER_EVENT_MISS, STONECUTTER_EVENT_RESIGN))
    return fail(*fault, error);
  if (auto fault = rules::check_range("difficulty", difficulty, 0, rules::kMaxDifficulty))
    return fail(*fault, error);
  const auto mode = static_cast<rules::Mode>(run->mode);
  const rules::RunState state{static_cast<rules::Phase>(run->phase),
                              run->tries,
                              run->robots,
                              run->own_wins,
                              run->levels_beaten,
                              run->score};
  if (const auto why = rules::why_refused(mode, state, move_of(static_cast<Event>(event))))
    return fail({"event", std::string(*why)}, error, STONECUTTER_REFUSED);
  const rules::Step taken = rules::step(mode, state, static_cast<Event>(event), difficulty);
  const rules::RunTotals totals = taken.run.value_or(rules::RunTotals{});
  *run = run_of(run->mode, taken.next);
  *step = {taken.points,         taken.deals_level, taken.run.has_value(),
           totals.levels_beaten, totals.score,      totals.ended};
  return STONECUTTER_OK;
}

}  // namespace stonecutter::c
