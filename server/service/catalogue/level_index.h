#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "levels/random.h"
#include "service/catalogue/bands.h"
#include "service/ports/level_store.h"
#include "service/ports/recent_levels.h"

namespace stonecutter::service {

// The index of one game's levels, and the rule for dealing from it. It is not thread-safe.
class LevelIndex {
 public:
  // Orders levels by difficulty, then number, and fits a page token.
  using Position = std::int64_t;

  struct Deal {
    std::optional<LevelNumber> level;  // Empty only if the index is.
    bool running_low = false;          // The window has few fresh levels for this player, or none.
  };

  struct Stock {
    BandCounts bands{};
    int retired = 0;
  };

  static Position position_of(int difficulty, LevelNumber number) {
    return (Position{difficulty} << 32) + number;
  }
  static LevelNumber number_at(Position position) { return static_cast<LevelNumber>(position); }
  static int difficulty_at(Position position) { return static_cast<int>(position >> 32); }

  // Adds, retires or restores levels. Of two entries for a level, the later counts.
  void apply(std::span<const LevelEntry> entries);

  // `recent` is oldest first.
  [[nodiscard]] Deal deal(rules::Window window, std::span<const LevelNumber> recent,
                          levels::Random& random) const;

  [[nodiscard]] std::vector<Position> list(rules::Window window, Position from,
                                           std::size_t limit) const;
  [[nodiscard]] Stock stock() const;

 private:
  [[nodiscard]] std::span<const Position> within(rules::Window window) const;
  [[nodiscard]] LevelNumber nearest_to(rules::Window window,
                                       std::span<const LevelNumber> recent) const;

  std::vector<Position> dealt_;  // Sorted.
  std::set<LevelNumber> retired_;
};

}  // namespace stonecutter::service
