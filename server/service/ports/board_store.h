#pragma once

#include <optional>
#include <vector>

#include "service/ports/board_id.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// Scores. One *counts* unless its run is held or voided or its player is banned.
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

struct BoardRecord {
  std::int64_t position = 0;  // In the feed of changes.
  std::vector<Score> scores;  // All that count, not only each player's best.
  std::vector<Omission> omissions;
};

// Adds or raises it. On a rating board it replaces the player's last. Always holds.
struct SaveScore {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kOnNextRead;
  Score score;
};

class BoardStore {
 public:
  virtual ~BoardStore() = default;

  virtual Task<BoardRecord> board(BoardId id) = 0;
  // Those that count.
  virtual Task<std::vector<Score>> scores(Id player) = 0;
  // Those with a score, down from the number `latest`.
  virtual Task<std::vector<BoardId>> boards(std::optional<GameNumber> game, std::int64_t latest,
                                            int limit) = 0;
};

}  // namespace stonecutter::service
