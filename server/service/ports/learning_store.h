#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "learning/state.h"
#include "service/ports/level_store.h"

// What has been learned from the moves, and how far through them the learner is.
namespace stonecutter::service {

// A player whose meetings have yet to follow a change of the trust in them. A player is trusted
// unless they are banned, or a run of theirs is held, voided, or flagged and not restored.
struct Review {
  Id player = kNoId;
  bool trusted = false;
  std::optional<LevelNumber> from;  // The first level still to do. Nothing once all are done.
};

struct LearnerPosition {
  std::int64_t revision = 0;   // Each of the learner's commits takes the next.
  std::int64_t last_move = 0;  // It has seen every move up to this number, and no other.
  // Filled in on reading. The moves up to the first are of schema 1, whose fair play judged them.
  std::int64_t judged_after = 0;
  std::int64_t newest_move = 0;
  std::optional<Time> next_move;  // The time of the first that it has not seen.
  std::optional<Review> next_review;
};

// Some of it.
struct Learned {
  // What it lacks of them is added, as if unseen. That is also how they are asked for.
  learning::Subjects subjects(Id player, GameNumber game, LevelNumber level) {
    return {games[game], levels[level], players[{player, game}], meetings[{player, level}],
            !distrusted[player]};
  }

  std::map<GameNumber, learning::GameState> games;
  std::map<std::pair<GameNumber, int>, learning::Histogram> scores;  // By a mode's number.
  std::map<LevelNumber, learning::LevelState> levels;
  std::map<std::pair<Id, GameNumber>, learning::PlayerState> players;
  std::map<std::pair<Id, LevelNumber>, learning::Meeting> meetings;
  std::map<Id, bool> distrusted;  // It is only read.
};

struct ListedLevel {
  LevelEntry entry;
  std::string id;
  Time imported;
};

struct LevelFilter {
  std::vector<GameNumber> games;
  std::vector<LevelUse> uses;
  std::optional<bool> retired;  // Either, if it is empty.
  bool imported_only = false;
};

// Holds if the stored revision is the one before. Nothing is kept of a player who is gone.
struct SaveLearned {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  LearnerPosition position;
  Learned changed;
};

// Does nothing if the trust in the player has changed again. Always holds.
struct SaveReview {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Review review;
};

class LearningStore {
 public:
  virtual ~LearningStore() = default;

  virtual Task<LearnerPosition> learner_position() = 0;
  // Fills in what is stored under its keys. It is of one moment if the revision has not moved.
  virtual Task<Learned> learned(Learned wanted) = 0;

  // In the order of their numbers.
  virtual Task<std::vector<ListedLevel>> levels_met(Id player, LevelNumber first, int limit) = 0;
  virtual Task<std::vector<ListedLevel>> levels_by_age(LevelFilter filter, bool newest_first,
                                                       LevelNumber first, int limit) = 0;
  // Those that pass, among so many of the most played levels of the filter's games and uses.
  virtual Task<std::vector<ListedLevel>> most_played_levels(LevelFilter filter, int limit) = 0;
};

}  // namespace stonecutter::service
