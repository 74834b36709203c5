#include "games/custom/text_game.h"

#include "rules/math/big_endian.h"

namespace stonecutter::custom {
namespace {

constexpr int kTextTag = 0;

rules::Check check_length(const std::string& text) {
  if (text.size() <= kLongestText) return std::nullopt;
  return fault_of_text("must have at most " + std::to_string(kLongestText) + " bytes, not " +
                       std::to_string(text.size()));
}

}  // namespace

rules::Check fault_of_text(std::string problem) {
  if (problem.empty()) return std::nullopt;
  return rules::Fault{"custom.text", std::move(problem)};
}

rules::Puzzle TextGame::puzzle_of(std::string text) const {
  return {this, rules::Puzzle::Value::holding(std::move(text))};
}

rules::Check TextGame::tidy(rules::Puzzle& puzzle) const {
  auto& text = puzzle.value.as<std::string>();
  if (auto fault = check_length(text)) return fault;
  if (auto fault = fault_of_text(tidy_text(text))) return fault;
  return check_length(text);
}

rules::Check TextGame::check(const rules::Puzzle&, const rules::Try& attempt) const {
  return check_length(text_of(attempt));
}

rules::Verdict TextGame::judge(const rules::Puzzle& puzzle, const rules::Try& attempt, bool) const {
  return verdict_of(judge_text(text_of(puzzle), text_of(attempt)), attempt);
}

rules::Verdict TextGame::verdict_of(Result result, const rules::Try& attempt) {
  return {.won = result.won && result.problem.empty(),
          .percent = result.percent,
          .milliseconds = result.milliseconds,
          .played = attempt,
          .detail = rules::Verdict::Detail::holding(std::move(result.detail)),
          .fault = fault_of_text(std::move(result.problem))};
}

// The version is left out, so that a level keeps its id when the rules change.
void TextGame::append_bytes(std::string& bytes, const rules::Puzzle& puzzle) const {
  bytes += "stonecutter.custom-level";
  rules::append_text(bytes, name());
  rules::append_text(bytes, text_of(puzzle));
}

void TextGame::append_bytes(std::string& bytes, const rules::Try& attempt) const {
  rules::append_big_endian<4>(bytes, {kTextTag});
  rules::append_text(bytes, text_of(attempt));
}

}  // namespace stonecutter::custom
