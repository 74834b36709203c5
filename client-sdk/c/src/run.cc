#include <string>

#include "boundary.h"
#include "games/shapes/rules/game.h"
#include "rules/run/mode.h"
#include "turn.h"

namespace stonecutter::c {
namespace {

static_assert(STONECUTTER_MOVE_SKIP == static_cast<int>(rules::Command::kSkip) &&
              STONECUTTER_MOVE_ROBOT == static_cast<int>(rules::Command::kRobot) &&
              STONECUTTER_MOVE_RESIGN == static_cast<int>(rules::Command::kResign));
static_assert(int{STONECUTTER_EVENT_SKIP} == STONECUTTER_MOVE_SKIP &&
              int{STONECUTTER_EVENT_ROBOT} == STONECUTTER_MOVE_ROBOT &&
              int{STONECUTTER_EVENT_RESIGN} == STONECUTTER_MOVE_RESIGN);

constexpr int kLongestRun = rules::kEndlessFormat.levels;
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
        rules::check_range("tries", run.tries, has_tries ? 1 : 0, rules::kPricedTries),
        rules::check_range("robots", run.robots, 0, kLongestRun),
        rules::check_range("own_wins", run.own_wins, 0, kLongestRun),
        rules::check_range("levels_beaten", run.levels_beaten, 0, kLongestRun - 1),
        rules::check_range("score", run.score, 0, kHighestScore)}) {
    if (fault) return within("run", fault);
  }
  return std::nullopt;
}

rules::Check check_difficulty(std::int32_t difficulty) {
  return rules::check_range("difficulty", difficulty, 0, rules::kMaxDifficulty);
}

const rules::Format& format_of(std::int32_t mode) {
  return rules::format_of(static_cast<rules::Mode>(mode));
}

// Of an event too, since commands have the same numbers in both.
rules::Move move_of(std::int32_t move, const rules::Try& attempt) {
  if (move >= STONECUTTER_MOVE_SKIP) return static_cast<rules::Command>(move);
  return attempt;
}

rules::Event event_of(std::int32_t event) {
  if (event >= STONECUTTER_EVENT_SKIP) return rules::event_of(static_cast<rules::Command>(event));
  return event == STONECUTTER_EVENT_MISS ? rules::Event::kMiss : rules::Event::kWin;
}

rules::RunState state_of(const stonecutter_run& run) {
  return {static_cast<rules::Phase>(run.phase),
          run.tries,
          run.robots,
          run.own_wins,
          run.levels_beaten,
          run.score};
}

stonecutter_run run_of(std::int32_t mode, const rules::RunState& state) {
  return {mode,           static_cast<std::int32_t>(state.phase),
          state.tries,    state.robots,
          state.own_wins, state.levels_beaten,
          state.score};
}

void write_step(const rules::Step& taken, stonecutter_run& run, stonecutter_step& step) {
  const rules::RunTotals totals = taken.run.value_or(rules::RunTotals{});
  run = run_of(run.mode, taken.next);
  step = {taken.points,         taken.deals_level, taken.run.has_value(),
          totals.levels_beaten, totals.score,      totals.ended};
}

}  // namespace

std::int32_t take_turn(const GivenTurn& given, stonecutter_run& run,
                       std::optional<rules::Verdict>& verdict, stonecutter_step& step,
                       stonecutter_error* error) {
  if (auto fault = check_run(run)) return fail(*fault, error);
  if (given.move != STONECUTTER_MOVE_TRY &&
      (given.move < STONECUTTER_MOVE_SKIP || given.move > STONECUTTER_MOVE_RESIGN))
    return fail({"move", "must be a STONECUTTER_MOVE_ value"}, error);
  if (auto fault = check_difficulty(given.difficulty)) return fail(*fault, error);

  rules::PlayedTurn played =
      rules::play_turn({format_of(run.mode), state_of(run), given.puzzle, given.difficulty,
                        move_of(given.move, given.attempt), given.attempt});
  if (const auto& illegal = played.illegal) {
    if (illegal->forbidden) return fail(illegal->fault.within("move"), error, STONECUTTER_REFUSED);
    return fail(illegal->fault, error);
  }
  verdict = std::move(played.verdict);
  write_step(played.step, run, step);
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_run_begin(std::int32_t mode, stonecutter_run* run,
                                              stonecutter_error* error) {
  if (auto fault = check_given({{"run", run}})) return fail(*fault, error);
  if (auto fault = check_mode(mode)) return fail(*fault, error);
  *run = run_of(mode, rules::first_state(format_of(mode)));
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_run_begin_with(std::int32_t mode, std::int32_t start_tries,
                                                   stonecutter_run* run, stonecutter_error* error) {
  if (auto fault = check_given({{"run", run}})) return fail(*fault, error);
  if (auto fault = check_mode(mode)) return fail(*fault, error);
  if (auto fault = rules::check_start_tries(format_of(mode), start_tries))
    return fail({"start_tries", fault->problem}, error);
  *run = run_of(mode, rules::first_state(format_of(mode)));
  run->tries = start_tries;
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
  if (auto fault = check_difficulty(difficulty)) return fail(*fault, error);

  const rules::Format& format = format_of(run->mode);
  if (const auto why = rules::why_refused(format, state_of(*run), move_of(event, {})))
    return fail({"event", std::string(*why)}, error, STONECUTTER_REFUSED);
  const int percent = event == STONECUTTER_EVENT_HALF_WIN ? shapes::kPercentOverPar : 100;
  write_step(rules::step(format, state_of(*run), event_of(event), difficulty, percent), *run,
             *step);
  return STONECUTTER_OK;
}

}  // namespace stonecutter::c
