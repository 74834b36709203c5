#pragma once

#include <string>
#include <string_view>

#include "evidence/board_scope.h"

namespace stonecutter::evidence {

// One board of any kind: what it is called, when it takes points, and how its runs are played.
struct Board {
  std::string name;
  BoardKind kind = BoardKind::kAllTime;
  rules::Mode mode = rules::Mode::kEndless;
  rules::Format format;
  Time start;
  Time end = Time::max();
  Id race = kNoId;

  // The rest are for a playlist's.
  std::string playlist_name;
  Time playlist_start;
  // An operator ended it. A move that was on its way then counts, though its time is later.
  bool cut_short = false;

  // For any kind but a playlist's.
  static Board of(const BoardScope& scope, std::string_view game);

  [[nodiscard]] bool has_end() const { return end != Time::max(); }
  [[nodiscard]] bool holds(Time time) const {
    return start <= time && time < (cut_short ? end + kSettlingTime : end);
  }
  [[nodiscard]] bool is_final(Time now) const {
    return kind == BoardKind::kRace || now - kSettlingTime >= end;
  }
  // Whether all its runs are on one list of levels. A rating board's are of many races.
  [[nodiscard]] bool shares_levels() const { return format.list && kind != BoardKind::kRating; }
};

}  // namespace stonecutter::evidence
