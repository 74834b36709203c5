#pragma once

#include <array>
#include <optional>
#include <vector>

#include "service/ports/board_id.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// Scores. One *counts* unless its run is held or voided or has lost its moves, or its player is
// deleted. A banned player's count too, and are kept off the boards by whoever shows them.
namespace stonecutter::service {

// The numbers are stored and sent: they never change.
enum class OmissionReason : std::uint8_t { kHeld = 1, kVoided = 2, kBanned = 3, kDeleted = 4 };

// What one run has earned on one board.
struct Score {
  BoardId board;
  Id player = kNoId;
  Id run = kNoId;
  int points = 0;
  Time reached;
  std::int64_t order = 0;  // Given by the store, ever higher. It breaks a tie in time.
};

struct Omission {
  Id run = kNoId;
  OmissionReason reason = OmissionReason::kVoided;
};

// A player's best on a board, after one of their runs was held, voided or restored.
struct Rescored {
  BoardId board;
  Id player = kNoId;
  std::optional<Score> best;
};

// Some of a board's scores, in no order.
struct BoardSlice {
  std::vector<Score> scores;         // All that count, not only each player's best.
  std::vector<Id> moderated;         // The players of those that are held or voided.
  std::optional<std::int64_t> next;  // Where the rest begin.
};

// One of a player's scores that may have to be listed as left out.
struct LeftOutScore {
  using Position = std::array<std::int64_t, 2>;

  Position position{};
  std::int64_t number = 0;  // In the order in which scores were first saved.
  Id run = kNoId;
  int points = 0;
  // Nothing if it counts. Of a run that has only lost its moves, it is kDeleted.
  std::optional<OmissionReason> reason;
};

// Adds or raises it, before any SaveRun that ends its run. On a rating board it replaces the
// player's last. Always holds.
struct SaveScore {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kOnNextRead;
  Score score;
};

class BoardStore {
 public:
  virtual ~BoardStore() = default;

  // From 0, or from an earlier slice's `next`.
  virtual Task<BoardSlice> board(BoardId id, std::int64_t from, int limit) = 0;
  // Of those that count. Its cost does not grow with the player's runs.
  virtual Task<std::optional<Score>> best_score(BoardId id, Id player) = 0;
  // Those that it has a score on.
  virtual Task<std::vector<BoardId>> boards_of_run(Id player, Id run) = 0;
  // After a position. Without `all`, it passes over the runs that have ended and count.
  virtual Task<std::vector<LeftOutScore>> left_out(BoardId id, Id player, bool all,
                                                   LeftOutScore::Position after, int limit) = 0;
  // Those of erased players that had a score on the board, in order.
  virtual Task<std::vector<Id>> erased_runs(BoardId id, Id after, int limit) = 0;
  // Those with a score, down from the number `latest`.
  virtual Task<std::vector<BoardId>> boards(std::vector<GameNumber> games, std::int64_t latest,
                                            int limit) = 0;
};

}  // namespace stonecutter::service
