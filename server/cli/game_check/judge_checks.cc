#include <algorithm>
#include <future>
#include <numeric>

#include <fmt/format.h>

#include "cli/game_check/odd_texts.h"
#include "cli/game_check/trial.h"
#include "games/program/host/probe.h"

namespace stonecutter::cli {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;
using Judged = program::Answer<program::Judgment>;

constexpr std::size_t kMostLevelsPlayed = 40;
// A verdict that rests on one toss of a coin at each start is seldom missed.
constexpr int kRestarts = 8;
// At this, two processes serve 100 moves a second.
constexpr Milliseconds kSlowJudge{20};

struct Case {
  std::string level;
  std::string attempt;
  bool is_odd = true;
  program::Judgment judgment;
  Milliseconds time{};

  [[nodiscard]] std::string shown() const { return shown_params(level, &attempt); }
};

std::future<Judged> send(program::Program& program, const Case& own) {
  const auto promise = std::make_shared<std::promise<Judged>>();
  program.judge_later(own.level, own.attempt, false,
                      [promise](Judged judged) { promise->set_value(std::move(judged)); });
  return promise->get_future();
}

// Every kind comes early, in case time runs out.
std::vector<Case> cases_for(const std::vector<Trial::Level>& all) {
  const auto played = std::span(all).first(std::min(all.size(), kMostLevelsPlayed));
  levels::Random random(3);
  std::vector<Case> cases;
  for (std::size_t i = 0; i < played.size(); ++i) {
    const std::string& level = played[i].text;
    const std::string solution = played[i].solution.value_or("");
    cases.push_back({level, solution, false});
    cases.push_back({level, played[(i + 1) % played.size()].solution.value_or("")});
    for (std::string& text : spoilt_copies(solution, random))
      cases.push_back({level, std::move(text)});
    if (i > 0) continue;
    for (std::string& text : odd_texts()) cases.push_back({level, std::move(text)});
  }
  return cases;
}

std::string in_words(const program::Judgment& judgment) {
  if (!judgment.problem.empty()) return "refused";
  return (judgment.won ? fmt::format("a win of {}%", judgment.percent) : "a miss") +
         fmt::format(" in {} ms", judgment.milliseconds);
}

bool is_slow(const Trial& trial, const Case& own) {
  return !own.is_odd && own.time.count() >= trial.settings.judge_milliseconds;
}

std::string why_it_failed(const Trial& trial, const Case& own, const rules::GameFailure& failure) {
  if (is_slow(trial, own)) {
    const auto manners = program::probe_pipes({std::filesystem::absolute(trial.file)}, "judge",
                                              program::level_params(own.level, &own.attempt), 3s);
    if (manners.answers && !manners.answers_at_once) return "its reply to judge is not flushed";
  }
  return failure.detail();
}

// Returns the cases that were answered.
std::vector<Case> judge_one_by_one(Trial& trial, Findings& survival, Findings& speed) {
  std::vector<Case> answered;
  const TimeBudget budget(5s);
  bool is_running = false;
  for (Case& own : cases_for(trial.levels)) {
    if (budget.is_spent() || survival.has_enough() || speed.has_enough()) break;
    const auto start = std::chrono::steady_clock::now();
    Judged judged = send(*trial.program, own).get();
    own.time = std::chrono::steady_clock::now() - start;
    if (!judged) {
      (is_slow(trial, own) ? speed : survival)
          .fail(own.shown() + ": " + why_it_failed(trial, own, judged.error()));
    }
    // The start of a process is no part of a call's time.
    if (!std::exchange(is_running, judged.has_value())) own.time = {};
    if (!judged) continue;
    own.judgment = std::move(*judged);
    answered.push_back(std::move(own));
  }
  return answered;
}

// It sends them all ahead of the replies, as a busy server does.
void judge_again(program::Program& program, const std::vector<Case>& cases, std::string_view when,
                 Findings& findings) {
  std::vector<std::future<Judged>> replies;
  replies.reserve(cases.size());
  for (const Case& own : cases) replies.push_back(send(program, own));
  for (std::size_t i = 0; i < cases.size() && !findings.has_enough(); ++i) {
    const Judged judged = replies[i].get();
    if (!judged) {
      findings.fail(fmt::format("{}, sent ahead of other replies: {}", cases[i].shown(),
                                judged.error().detail()));
    } else if (!judged->has_verdict_of(cases[i].judgment)) {
      findings.fail(fmt::format("the verdict varies: {} was {}, and {} it is {}", cases[i].shown(),
                                in_words(cases[i].judgment), when, in_words(*judged)));
    }
  }
}

// Returns the figures.
std::string check_speed(const Trial& trial, std::vector<Case> cases, Findings& findings) {
  std::erase_if(cases, [](const Case& own) { return own.time.count() == 0; });
  if (cases.empty()) return {};
  std::ranges::sort(cases, {}, &Case::time);
  const Milliseconds median = cases[cases.size() / 2].time;
  const Case& slowest = cases.back();
  if (2 * slowest.time.count() > trial.settings.judge_milliseconds) {
    findings.fail(
        fmt::format("judge is slow: {} took over half the limit of {} ms, which a busy "
                    "machine would pass",
                    slowest.shown(), trial.settings.judge_milliseconds));
  } else if (median > kSlowJudge) {
    findings.warn(fmt::format("judge is slow: each process will serve about {:.0f} moves a second",
                              1s / median));
  }
  return fmt::format("{:.2f} ms as a rule, and {:.1f} ms at most", median.count(),
                     slowest.time.count());
}

}  // namespace

void check_judge(Trial& trial) {
  Findings survival("judge survives odd text");
  Findings speed("judge is quick");
  std::vector<Case> cases = judge_one_by_one(trial, survival, speed);
  trial.report(survival, fmt::format("{} tries answered", cases.size()));
  trial.report(speed, check_speed(trial, cases, speed));
  if (cases.empty() || !speed.passes()) return;

  Findings steadiness("verdicts never vary");
  const TimeBudget budget(8s);
  judge_again(*trial.program, {cases.rbegin(), cases.rend()}, "in another order", steadiness);
  int restarts = 0;
  for (; restarts < kRestarts && steadiness.passes() && (restarts == 0 || !budget.is_spent());
       ++restarts) {
    judge_again(*trial.start(), cases, "after a restart", steadiness);
    // So that a fresh process also meets them in a new order.
    std::ranges::rotate(cases, cases.begin() + (std::ssize(cases) / kRestarts));
  }
  trial.report(steadiness, fmt::format("in another order, and after {} restarts", restarts));
}

}  // namespace stonecutter::cli
