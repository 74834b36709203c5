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

struct Replayed {
  // The chain's head after each move, in hexadecimal. They stop at a move that fails.
  std::vector<std::string> chain;
  std::optional<Failure> failure;
};

// Recomputes the entry's level ids, plays every move again, and checks its score and time against
// what that gives. `day_levels` are a daily board's ids, in order. The entry's own `chain` is left
// to the caller.
Replayed replay_entry(const v1::ExportEntry& entry, BoardId board,
                      const std::vector<std::string>& day_levels);

}  // namespace stonecutter::evidence
