#pragma once

#include "service/play/contest.h"
#include "service/races/race_updater.h"

namespace stonecutter::service {

// What a race adds to the play path: its clock, its events and its levels.
class RaceHook final : public ContestHook, public LevelSource {
 public:
  RaceHook(const RaceRepository& races, RaceUpdater& updater)
      : races_(&races), updater_(&updater) {}

  Task<std::unique_ptr<Contest>> contest_of(const ProgressRecord& progress, Time now) override;
  Task<std::unique_ptr<Contest>> awaited_by(ProgressKey key, Time now) override;
  // Only a race deals, so a player who has never been in one is refused.
  Task<> deal(const ModeTerms& mode, ProgressRecord& progress) override;

 private:
  const RaceRepository* races_;
  RaceUpdater* updater_;
};

}  // namespace stonecutter::service
