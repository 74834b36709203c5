#pragma once

#include "rules/run/turn.h"
#include "service/ports/play_store.h"
#include "service/views/mode_terms.h"

namespace stonecutter::service {

class ContestHook;

// Where a mode's levels come from. Any thread may call it.
class LevelSource {
 public:
  virtual ~LevelSource() = default;

  // Told of each move on the progress's level, before the move is stored or the next level dealt.
  virtual void note_move(const ProgressRecord&, int /*difficulty*/, const rules::PlayedTurn&) {}
  // Puts the progress on its next level. Throws a Refusal if there is none to be had.
  virtual Task<> deal(const ModeTerms& mode, ProgressRecord& progress) = 0;
};

// All that the play path knows of a mode.
struct PlayMode : ModeTerms {
  LevelSource* levels = nullptr;
  bool known_players_only = false;
  bool hold_flagged = false;
  ContestHook* contests = nullptr;  // Null where each plays alone.

  // Whether a player may begin only so many runs in a period.
  [[nodiscard]] bool limits_runs() const { return format.runs > 0 && contests == nullptr; }
  // Whether its runs stand on a board or in a contest's result, and so may be exported.
  [[nodiscard]] bool is_ranked() const { return !playlist || playlist->is_ranked(); }
  [[nodiscard]] bool is_open(Time now) const { return !playlist || playlist->is_open(now); }
};

}  // namespace stonecutter::service
