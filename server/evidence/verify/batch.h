#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "evidence/verify/entry_check.h"
#include "evidence/verify/line_reader.h"

namespace stonecutter::evidence {

// A line of an export, with the work on it that can be done out of order.
struct ExaminedLine {
  // The name of its first member.
  [[nodiscard]] std::string_view claimed_kind() const {
    const std::string_view rest = std::string_view(text).substr(text.find('"') + 1);
    return rest.substr(0, rest.find('"'));
  }

  std::string text;
  std::int64_t number = 0;
  v1::ExportLine::KindCase kind = v1::ExportLine::KIND_NOT_SET;  // Set only if it can be read.
  std::string problem;     // Why it cannot, or what is wrong with its level.
  bool undecided = false;  // The problem is that the game's program failed on its level.
  DealtLevel level;
  ReplayedEntry replayed;  // Of an entry.
  v1::ExportLine line;     // Of the other kinds.
};

struct LineBatch {
  std::vector<ExaminedLine> lines;
  std::size_t bytes = 0;
};

// Empty at the end of the file.
inline LineBatch read_batch(LineReader& reader, std::size_t most_lines = 4'096) {
  constexpr std::size_t kMostBytes = std::size_t{2} << 20;
  LineBatch batch;
  for (std::string text;
       batch.lines.size() < most_lines && batch.bytes < kMostBytes && reader.next(text);) {
    batch.bytes += text.size() + 1;
    batch.lines.push_back({std::exchange(text, {}), reader.line_number()});
  }
  return batch;
}

}  // namespace stonecutter::evidence
