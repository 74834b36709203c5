#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "learning/fair_play.h"
#include "service/play/play_modes.h"
#include "service/ports/learning_store.h"
#include "service/ports/move_log_store.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// One step of the learner: it reads what some moves or meetings bear on, and works out what to
// store. It commits nothing.
class Lesson {
 public:
  // All of it outlives a lesson.
  struct Sources {
    const Games& games;
    const PlayModes& modes;
    LearningStore& learned;
    PlayStore& play;
    // The games whose results are judged, besides those that say what their best players do.
    const std::vector<std::string>& detect_solvers_in;
  };

  struct Flag {
    FlagRun write;
    GameNumber game = kNoGame;
  };

  Lesson(Sources sources, LearnerPosition position) : sources_(sources), position_(position) {}

  // Call one of these, once. The moves must be the next ones after the position.
  Task<> learn_from(std::vector<LoggedMove> moves);
  Task<> carry_on(Review review);

  [[nodiscard]] std::vector<Write> writes() const;
  [[nodiscard]] const std::vector<Flag>& flags() const { return flags_; }

 private:
  struct SeenMove {
    const LoggedMove* logged;
    learning::Move move;
    bool judged = false;
  };
  struct Suspect {
    learning::Finding finding;
    const LoggedMove* move;
  };

  const PlayMode& mode_of(ModeId id);
  // Nothing for a move that is not about its level.
  std::optional<SeenMove> seen_as(const LoggedMove& logged);
  // Before `read`, this only notes what is to be read.
  learning::Histogram* scores_of(const ProgressKey& key);
  Task<> read();
  Task<> read_runs(std::vector<Id> ids);
  std::optional<learning::Finding> judge(const SeenMove& seen, const learning::Subjects& own);
  void add_flags(const Suspect& suspect);

  Sources sources_;
  LearnerPosition position_;
  std::map<int, PlayMode> modes_;
  Learned before_;
  Learned after_;
  std::map<Id, RunRecord> runs_;
  std::vector<Flag> flags_;
  std::optional<Review> review_;
};

}  // namespace stonecutter::service
