#pragma once

#include "service/catalogue/catalogue.h"
#include "service/judging/verdict_sample.h"
#include "service/support/worker_pool.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// What a start does about each game that has a program, whose rules may have changed since the
// last.
class RulesCheck {
 public:
  RulesCheck(const HandlerContext& context, RulesStore& rules, LevelStore& levels,
             Catalogue& catalogue, VerdictSample& sample)
      : context_(context),
        rules_(&rules),
        levels_(&levels),
        catalogue_(&catalogue),
        sample_(&sample) {}

  // Throws one line for the operator if a program judges a case otherwise than its version did
  // before. Retires the levels of other versions whose solutions no longer earn all the points.
  Task<> run();

 private:
  // Nothing if the program fails on it.
  Task<std::optional<JudgedCase>> judge_again(const HostedGame& game, const PlayableLevel& level,
                                              const rules::Try& attempt);
  Task<> require_same_form(const HostedGame& game, const PlayableLevel& level);
  Task<> replay_sample(const HostedGame& game);
  // False once there are no more.
  Task<bool> check_more_stock(const HostedGame& game);
  Task<> sample_solution(const HostedGame& game, LevelNumber number, const PlayableLevel& level,
                         std::vector<Write>& writes);
  Task<> retire(const HostedGame& game, const LevelRecord& record, std::vector<Write>& writes);

  HandlerContext context_;
  RulesStore* rules_;
  LevelStore* levels_;
  Catalogue* catalogue_;
  VerdictSample* sample_;
  WorkerPool worker_{1, 1, WorkerPool::Priority::kNormal};
};

}  // namespace stonecutter::service
