#pragma once

#include "evidence/chain.h"
#include "service/judging/failure_guard.h"
#include "service/judging/verdict_sample.h"
#include "service/support/keyed_mutex.h"

namespace stonecutter::service {

// Has callers' tries judged in the games that have a program. Any thread may call it.
class ProgramJudge {
 public:
  struct Question {
    enum class Kind : std::uint8_t { kPractice, kFirstMove, kLaterMove };

    const HostedGame& game;
    const Caller& caller;
    Kind kind;
    LevelNumber level_number;
    const evidence::DealtLevel& level;
    const rules::Try& attempt;
    Time arrival;
  };

  ProgramJudge(const Clock& clock, Feed& feed, VerdictSample& sample)
      : clock_(&clock), feed_(&feed), sample_(&sample), guard_(clock) {}

  // Throws a Refusal or rules::GameFailure.
  Task<rules::Verdict> judge(Question question);

 private:
  void require_in_time(const Question& question) const;
  Task<> keep(const Question& question, JudgedCase judged);

  const Clock* clock_;
  Feed* feed_;
  VerdictSample* sample_;
  FailureGuard guard_;
  // Or one caller could send a hundred bad tries before the first was counted.
  KeyedMutex one_try_at_a_time_;
};

}  // namespace stonecutter::service
