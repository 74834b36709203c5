#pragma once

#include <memory>

#include "rules/run/turn.h"
#include "service/play/play_mode.h"
#include "service/ports/writes.h"
#include "service/support/source.h"
#include "stonecutter/v1/play_service.pb.h"

// How a mode in which players play against one another joins the play path.
namespace stonecutter::service {

// One player's part in a contest, as it stood when it was read. It deals its own levels.
class Contest : public LevelSource {
 public:
  // A contest begins and ends by the clock too, so this overrules the stored phase.
  [[nodiscard]] virtual rules::Phase phase(Time now) const = 0;
  // Adds what only the contest knows.
  virtual void show(v1::Progress& progress, Time now) const = 0;
  [[nodiscard]] virtual bool hides_levels(Time now) const = 0;
  // Takes note of a judged move, here and in the progress. Throws a Refusal if it may not be made.
  virtual void add_move(ProgressRecord& progress, const rules::Puzzle& puzzle,
                        const rules::PlayedTurn& played, Time time) = 0;
  // Commits the move's writes along with its own. False if another change came first.
  virtual Task<bool> commit(std::vector<Write> writes, Time time, Source source) = 0;
};

// Any thread may call it.
class ContestHook {
 public:
  virtual ~ContestHook() = default;

  // The one that the progress belongs to.
  virtual Task<std::unique_ptr<Contest>> contest_of(const ProgressRecord& progress, Time now) = 0;
  // The one that the player has joined and has no progress in yet, or null.
  virtual Task<std::unique_ptr<Contest>> awaited_by(ProgressKey key, Time now) = 0;
};

}  // namespace stonecutter::service
