#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "service/ports/move_log_store.h"

namespace stonecutter::service {

// A place in the export of moves.
struct MoveCursor {
  std::int64_t number = 0;  // Of the last move that has been given.
  // From that move's time. After a restore, another move may have its number.
  std::uint32_t check = 0;
  // Moves up to this had been thinned out when the cursor was given, so that loses it nothing.
  std::int64_t known_removed = 0;

  static MoveCursor at(const LoggedMove& move, std::int64_t known_removed);
  // Only what `text` gives, and the empty text for the start.
  static std::optional<MoveCursor> parse(const std::string& text);

  [[nodiscard]] std::string text() const;
};

}  // namespace stonecutter::service
