#pragma once

#include "evidence/period.h"
#include "service/ports/play_store.h"

namespace stonecutter::service {

class ContestHook;

// Where a mode's levels come from. Any thread may call it.
class LevelSource {
 public:
  virtual ~LevelSource() = default;

  // Puts the progress on its next level. Throws a Refusal if there is none to be had.
  virtual Task<> deal(ProgressRecord& progress) = 0;
};

// All that the play path knows of a mode.
struct PlayMode {
  Mode mode;
  rules::Format format;
  LevelSource* levels;
  evidence::Period period;
  bool known_players_only = false;
  ContestHook* contests = nullptr;  // Null where each plays alone.
};

// With the preset's own format and period.
inline PlayMode preset_mode(Mode mode, LevelSource& levels, bool known_players_only = false,
                            ContestHook* contests = nullptr) {
  return {mode,    rules::format_of(mode), &levels, evidence::period_of(mode), known_players_only,
          contests};
}

}  // namespace stonecutter::service
