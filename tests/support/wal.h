#pragma once

#include <fstream>
#include <string>

#include "evidence/encoding.h"

namespace stonecutter::test {

// SQLite counts in a WAL's header how often it has begun again, which it does only after a
// checkpoint.
inline std::int64_t laps_of_wal(const std::string& database) {
  std::string header(16, '\0');
  std::ifstream(database + "-wal").read(header.data(), std::ssize(header));
  return evidence::word_at(header, 1) & 0xffff'ffff;
}

}  // namespace stonecutter::test
