#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evidence/board_id.h"
#include "stonecutter/v1/board_export.pb.h"

namespace stonecutter::evidence {

inline constexpr int kExportFormat = 1;

struct Failure {
  int turn = 0;  // Of the move at fault, or 0.
  std::string problem;
};

// What all the entries of one board are held to.
struct Terms {
  BoardId board;
  std::vector<std::string> level_ids;  // A day's or a race's, in order.
  v1::Race race;
};

struct Replayed {
  // The chain's head after each move, in hexadecimal. They stop at a move that fails.
  std::vector<std::string> chain;
  std::string head;  // The last of them, or with no move, the start of the chain.
  std::optional<Failure> failure;
};

// Recomputes the entry's level ids, plays every move again, and checks its score and time against
// what that gives. A rating is taken as it is. The entry's own `chain` is left to the caller.
Replayed replay_entry(const v1::ExportEntry& entry, const Terms& terms);

}  // namespace stonecutter::evidence
