#include <algorithm>

#include <fmt/format.h>

#include "cli/game_check/odd_texts.h"
#include "cli/game_check/trial.h"
#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLongestParamsShown = 200;
constexpr int kLevelsGenerated = 22;
// A validate that hangs on odd text is not waited for as long as the server would.
constexpr int kSecondsForAnOddLevel = 10;

// Calls `check` on each item, while there is time and more to learn. Returns on how many.
std::size_t check_each(auto& items, Findings& findings, std::chrono::seconds time,
                       const auto& name_of, const auto& check) {
  const TimeBudget budget(time);
  std::size_t count = 0;
  for (auto& item : items) {
    if (budget.is_spent() || findings.has_enough()) break;
    ++count;
    try {
      check(item);
    } catch (const rules::GameFailure& failure) {
      findings.fail(name_of(item) + ": " + failure.detail());
    }
  }
  return count;
}

std::string name_of_level(const Trial::Level& level) {
  return level.origin + " " + shown_params(level.text);
}

// The canonical form, or why there is none. A second form is a finding.
tl::expected<std::string, std::string> validate_twice(program::Program& program,
                                                      const std::string& text, Findings& findings) {
  auto once = program.validate(text);
  if (!once) return once;
  if (const auto twice = program.validate(*once); twice != once) {
    findings.fail(fmt::format("validate is not idempotent: it gave {}, and for that {}",
                              shown_params(*once), twice ? shown_params(*twice) : "a refusal"));
  } else if (program.validate(text) != once) {
    findings.fail("validate gives a different result each time for " + shown_params(text));
  }
  return once;
}

void check_wins(Trial& trial, const Trial::Level& level, const std::string& solution,
                std::string_view whose, Findings& findings) {
  const program::Judgment judgment = trial.program->judge(level.text, solution);
  if (judgment.won && judgment.percent == 100) return;
  std::string result = judgment.won ? fmt::format("earns only {}%", judgment.percent) : "loses";
  if (!judgment.problem.empty()) result = "is refused (" + wire::excerpt(judgment.problem) + ")";
  findings.fail(fmt::format("{}: {} solution {}: {}", level.origin, whose, result,
                            shown_params(level.text, &solution)));
}

}  // namespace

std::string shown_params(const std::string& level, const std::string* attempt) {
  const auto shortened = [](const std::string& text) {
    return wire::excerpt(program::level_params(text), kLongestParamsShown);
  };
  std::string shown = shortened(level);
  if (attempt == nullptr) return shown;
  if (shown.ends_with('}')) shown.pop_back();
  return shown + R"(,"try")" + shortened(*attempt).substr(sizeof R"({"level")" - 1);
}

void check_generate(Trial& trial) {
  if (!trial.program->description().can_generate) return;
  Findings findings("generate makes levels");
  levels::Random random(1);
  std::vector<std::pair<int, std::uint64_t>> orders;
  orders.reserve(kLevelsGenerated);
  // All over the range from the first, in case time runs out.
  for (int i = 0; i < kLevelsGenerated; ++i) orders.emplace_back(i * 400 % 1'100, random.bits());
  const auto name_of = [](const auto& order) {
    return "generate " + program::generate_params(order.first, order.second);
  };
  std::vector<int> difficulties;
  const std::size_t asked = check_each(orders, findings, 12s, name_of, [&](const auto& order) {
    const auto made = trial.program->generate(order.first, order.second);
    if (!made) return;
    trial.levels.push_back({name_of(order), made->level, made->solution});
    difficulties.push_back(made->difficulty);
    if (difficulties.size() > 1) return;
    if (const auto again = trial.program->generate(order.first, order.second);
        !again || again->level != made->level)
      findings.warn("the same seed gave another level, so `level generate` will not repeat");
  });
  if (difficulties.empty()) {
    if (findings.passes()) findings.fail(fmt::format("it made no level in {} calls", asked));
    return trial.report(findings);
  }
  const auto [lowest, highest] = std::ranges::minmax(difficulties);
  trial.report(findings, fmt::format("{} in {} calls, of difficulty {} to {}", difficulties.size(),
                                     asked, lowest, highest));
}

void check_validate(Trial& trial) {
  Findings findings("validate gives each level one form");
  std::vector<Trial::Level> valid;
  const std::size_t count =
      check_each(trial.levels, findings, 8s, name_of_level, [&](const Trial::Level& level) {
        if (const auto tidy = validate_twice(*trial.program, level.text, findings)) {
          valid.push_back({level.origin, *tidy, level.solution});
        } else {
          findings.fail(name_of_level(level) + " is refused: " + wire::excerpt(tidy.error(), 200));
        }
      });
  trial.report(findings, fmt::format("{} of {} levels", count, trial.levels.size()));
  trial.levels = std::move(valid);
}

void check_solutions(Trial& trial) {
  Findings findings("solutions earn all the points");
  const bool can_solve = trial.program->description().can_solve;
  const std::size_t count =
      check_each(trial.levels, findings, 8s, name_of_level, [&](Trial::Level& level) {
        if (level.solution) check_wins(trial, level, *level.solution, "its", findings);
        const auto solved = can_solve ? trial.program->solve(level.text) : std::nullopt;
        if (solved) check_wins(trial, level, solved->solution, "the solver's", findings);
        if (solved && !level.solution) level.solution = solved->solution;
        if (!level.solution) findings.fail(level.origin + " has no solution, and solve gives none");
        if (can_solve && !solved) findings.warn("solve finds no win for " + name_of_level(level));
      });
  trial.report(findings, fmt::format("{} of {} levels", count, trial.levels.size()));
}

void check_odd_levels(Trial& trial) {
  Findings findings("validate survives odd text");
  program::Settings impatient = trial.settings;
  impatient.other_seconds = std::min(impatient.other_seconds, kSecondsForAnOddLevel);
  program::Program program(trial.file, impatient);
  levels::Random random(2);
  std::vector<std::string> texts = odd_texts();
  std::ranges::move(spoilt_copies(trial.levels.front().text, random), std::back_inserter(texts));
  const std::size_t count = check_each(
      texts, findings, 5s, [](const std::string& text) { return "validate " + shown_params(text); },
      [&](const std::string& text) { std::ignore = validate_twice(program, text, findings); });
  trial.report(findings, fmt::format("{} texts", count));
}

void check_draw(Trial& trial) {
  if (!trial.program->description().can_draw) return;
  Findings findings("draw gives SVG");
  const auto draw = [&](const Trial::Level& level) {
    for (const std::string* attempt :
         {static_cast<const std::string*>(nullptr), level.solution ? &*level.solution : nullptr}) {
      const std::string picture = trial.program->draw(level.text, attempt).value_or("");
      if (picture.find("http://www.w3.org/2000/svg") != std::string::npos) continue;
      const std::string problem =
          "no <svg> element with its xmlns came of " + shown_params(level.text, attempt);
      return picture.find("<svg") == std::string::npos ? findings.fail(problem)
                                                       : findings.warn(problem);
    }
  };
  trial.report(findings, fmt::format("{} levels",
                                     check_each(trial.levels, findings, 2s, name_of_level, draw)));
}

}  // namespace stonecutter::cli
