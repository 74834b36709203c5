#pragma once

#include "bench/learning/memory.h"
#include "bench/learning/stock.h"
#include "learning/fair_play.h"
#include "rules/run/mode.h"

namespace stonecutter::bench {

// How a simulated player goes about a game.
struct Habit {
  std::string_view name;
  Hand hand = Hand::kSolver;
  rules::Mode mode = rules::Mode::kEndless;
  int resigns_after = 0;        // Levels of a run. 0 for never.
  int misses_first = 0;         // On purpose, at each level.
  double honest_share = 0;      // Of the levels, which it plays as the expert would.
  bool knows_the_test = false;  // It misses whenever a win would be flagged.
};

// One player's runs under the server's rules for runs and dealing, as fair play sees them.
class Career {
 public:
  // All must outlive it.
  Career(const Stock& stock, Memory& memory, const Habit& habit, levels::Random random)
      : stock_(&stock), memory_(&memory), habit_(&habit), random_(random) {}

  // Until they have been dealt so many levels, or are flagged.
  void play(int levels);

  // The number of the level at which they were, from 1.
  [[nodiscard]] std::optional<int> flagged_at() const { return flagged_at_; }
  // Of a run, before any flag.
  [[nodiscard]] int best_score() const { return best_score_; }

 private:
  [[nodiscard]] rules::Window next_window() const;
  void play_level(std::size_t level);
  rules::Event choose(const Encounter& encounter, std::size_t level, int misses);
  [[nodiscard]] learning::RankedMove seen_as(rules::Event event, int percent, std::size_t level,
                                             const rules::Step& step) const;
  [[nodiscard]] bool is_flagged(const learning::RankedMove& move,
                                const learning::Subjects& subjects,
                                learning::Histogram& scores) const;
  [[nodiscard]] bool would_be_flagged(std::size_t level);

  const Stock* stock_;
  Memory* memory_;
  const Habit* habit_;
  levels::Random random_;
  const rules::Format* format_ = &rules::format_of(habit_->mode);
  rules::RunState state_ = rules::first_state(*format_);
  Memory::Player player_;
  std::vector<service::LevelNumber> recent_;
  int levels_ = 0;
  int run_ = 1;
  std::optional<int> flagged_at_;
  int best_score_ = 0;
};

}  // namespace stonecutter::bench
