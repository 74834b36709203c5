#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "evidence/board.h"
#include "evidence/verify/recorded_entry.h"
#include "stonecutter/v1/board_export.pb.h"

namespace stonecutter::evidence {

struct EntryFailure {
  int turn = 0;  // Of the move at fault, or 0.
  std::string problem;
  // It could not be judged here, so it may well hold.
  bool undecided = false;
};

// What all the entries of one board are held to.
struct BoardTerms {
  const ExportReader* reader = nullptr;  // Of its game.
  Board board;
  std::vector<std::string> level_ids;  // Its list, if it has one.
  v1::Race race;
  std::vector<const rules::Game*> versions;  // Those of its game that are here.

  [[nodiscard]] const rules::Game& game() const { return reader->game(); }
  // Null if it is not here.
  [[nodiscard]] const rules::Game* version(int number) const {
    const auto found = std::ranges::find(versions, number, &rules::Game::version);
    return found != versions.end() ? *found : nullptr;
  }
};

struct ReplayedEntry {
  v1::Entry entry;
  int first_turn = 0;
  int moves = 0;
  // The chain's head at the start and after each move, end to end. They stop at a move that fails.
  std::string heads;
  std::optional<EntryFailure> failure;

  // In hexadecimal, after this many moves.
  [[nodiscard]] std::string head_after(std::int64_t count) const;
};

// Null if no level of this id is shared with the entry.
using FindLevel = std::function<const DealtLevel*(std::string_view id)>;

// Recomputes the entry's level ids and its chain, plays every move again, and checks its score and
// time against what that gives. A rating is taken as it is.
ReplayedEntry replay_entry(RecordedEntry entry, const BoardTerms& terms,
                           const FindLevel& find_shared);

}  // namespace stonecutter::evidence
