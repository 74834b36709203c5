#pragma once

#include "bench/seed/seed_levels.h"
#include "evidence/calendar.h"
#include "evidence/ids.h"
#include "rules/run/mode.h"
#include "rules/run/run.h"
#include "store/sqlite/connection.h"

namespace stonecutter::bench {

// What all of one seeding shares.
struct SeedTables {
  // Ids, moves' numbers and the order of commits all come from here. Rising ids, unlike random
  // ones, let every index be appended to, which is what makes a million players quick.
  std::int64_t next() { return ++last; }

  store::SqliteConnection database;
  SeedLevels levels;
  std::int64_t last = 0;
};

// One seeded player's moves, runs, scores and progress in one game and mode, as rows of schema 1.
// The rules step the run. A chain is only unique, and does not verify.
class Career {
 public:
  static constexpr std::chrono::seconds kTimeForMove{10};

  Career(SeedTables& tables, evidence::Id player, v1::Game game, rules::Mode mode);

  // The moves until the next call must all fall within one week.
  void begin_run(evidence::Time time, evidence::Id race = evidence::kNoId);
  // A miss, a win, a skip or a resignation, on the level that was dealt.
  void play(rules::Event event);
  void save_run(int place = 0);
  void save_progress();

  [[nodiscard]] evidence::Id run() const { return run_; }
  [[nodiscard]] evidence::Time time() const { return time_; }
  // Deals this one instead.
  void put_on(const SeedLevel& level) { level_ = &level; }

 private:
  [[nodiscard]] std::string chain() const;
  void save_score(std::int64_t board);

  SeedTables* tables_;
  evidence::Id player_;
  v1::Game game_;
  rules::Mode mode_;
  rules::RunState state_;
  const SeedLevel* level_;
  int turn_ = 1;
  std::optional<std::int64_t> newest_move_;
  evidence::Time time_;

  // Of the latest run.
  evidence::Id run_ = evidence::kNoId;
  evidence::Id race_ = evidence::kNoId;
  rules::RunTotals totals_;
  int first_turn_ = 0;
  evidence::Time started_;
  evidence::Time scored_;
};

}  // namespace stonecutter::bench
