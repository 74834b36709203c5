#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/verify/entry_check.h"

namespace stonecutter::evidence {

// Tidies the level, and says what is wrong with it. It may throw rules::GameFailure.
std::optional<std::string> check_level(RecordedLevel& level, const BoardTerms& terms);

// The levels that have lines of their own, and so are read and checked once for all the entries.
class SharedLevels {
 public:
  // Part of the format. It bounds a verifier's memory.
  static constexpr std::size_t kMost = 16'384;

  // Says why not, if it cannot.
  std::optional<std::string> add(DealtLevel level, std::int64_t line);
  // Null unless it was given before that line. It lasts until the next is added.
  [[nodiscard]] const DealtLevel* find(std::string_view id, std::int64_t line) const;

 private:
  static constexpr std::size_t kSlots = 2 * kMost;

  struct Given {
    DealtLevel level;
    std::int64_t line;
  };

  // Where the id is, or else where it would go.
  [[nodiscard]] std::size_t slot_of(std::string_view id) const;

  std::vector<Given> levels_;
  // An open hash table of places in `levels_`, from 1. It stays in the processor's cache, where a
  // standard map's nodes do not.
  std::vector<std::uint16_t> slots_ = std::vector<std::uint16_t>(kSlots);
};

}  // namespace stonecutter::evidence
