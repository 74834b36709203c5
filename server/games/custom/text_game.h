#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rules/game.h"

namespace stonecutter::custom {

// Of a level and of a try. It leaves a request room for both.
inline constexpr std::size_t kLongestText = std::size_t{16} << 10;

// A game whose levels and tries are text, in whatever form it likes. It needs no messages of its
// own: it travels in the `custom` ones. Its puzzles, tries and details all hold a std::string.
class TextGame : public rules::Game {
 public:
  struct Result {
    bool won = false;
    int percent = 100;
    std::string detail;
    rules::Int milliseconds = 1'000;
    std::string problem;  // Why the try is malformed, if it is.

    // Wording is no part of a verdict.
    [[nodiscard]] bool has_verdict_of(const Result& other) const {
      if (!problem.empty() || !other.problem.empty())
        return problem.empty() == other.problem.empty();
      return won == other.won && percent == other.percent && milliseconds == other.milliseconds;
    }
  };

  TextGame(std::string name, std::string title, int version)
      : Game({std::move(name), std::move(title), version}) {}

  // Rewrites the level in its one canonical form. Returns what is wrong with it, or nothing.
  [[nodiscard]] virtual std::string tidy_text(std::string& level) const = 0;
  [[nodiscard]] virtual Result judge_text(const std::string& level,
                                          const std::string& attempt) const = 0;

  [[nodiscard]] rules::Puzzle puzzle_of(std::string text) const;

  [[nodiscard]] rules::Check tidy(rules::Puzzle& puzzle) const final;
  [[nodiscard]] rules::Check check(const rules::Puzzle& puzzle,
                                   const rules::Try& attempt) const final;
  [[nodiscard]] rules::Verdict judge(const rules::Puzzle& puzzle, const rules::Try& attempt,
                                     bool assist) const final;
  void append_bytes(std::string& bytes, const rules::Puzzle& puzzle) const final;
  void append_bytes(std::string& bytes, const rules::Try& attempt) const final;

 protected:
  static rules::Verdict verdict_of(Result result, const rules::Try& attempt);
};

inline rules::Try try_of(std::string text) { return rules::Try::holding(std::move(text)); }
inline const std::string& text_of(const rules::Try& attempt) { return attempt.as<std::string>(); }
inline const std::string& text_of(const rules::Puzzle& puzzle) {
  return puzzle.value.as<std::string>();
}

// Of a level's or a try's text. Nothing if `problem` is empty.
rules::Check fault_of_text(std::string problem);

}  // namespace stonecutter::custom
