#include "service/admin/move_cursor.h"

#include <sstream>

#include <fmt/core.h>

namespace stonecutter::service {

MoveCursor MoveCursor::at(const LoggedMove& move, std::int64_t known_removed) {
  return {move.number, static_cast<std::uint32_t>(move.move.time.time_since_epoch().count()),
          known_removed};
}

std::optional<MoveCursor> MoveCursor::parse(const std::string& text) {
  MoveCursor cursor;
  char hyphen = 0;
  std::istringstream(text) >> std::hex >> cursor.number >> hyphen >> cursor.check >> hyphen >>
      cursor.known_removed;
  if (cursor.number < 0 || (!text.empty() && cursor.text() != text)) return std::nullopt;
  return cursor;
}

std::string MoveCursor::text() const {
  return fmt::format("{:012x}-{:08x}", number, check) +
         (known_removed > number ? fmt::format("-{:x}", known_removed) : "");
}

}  // namespace stonecutter::service
