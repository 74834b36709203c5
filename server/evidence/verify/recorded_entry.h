#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/turn.h"
#include "stonecutter/v1/leaderboard_service.pb.h"

// An export's entries and levels as the rules' own values. Building their messages would take
// several times as long as judging the moves. Nothing here has been checked but its form.
namespace stonecutter::evidence {

struct RecordedOutcome {
  bool won = false;
  int points = 0;
  std::optional<rules::Move> played;  // Nothing stands for the move itself.
  std::vector<rules::birds::Hit> hits;
  rules::Int difference = 0;
  bool perfect = false;
  std::vector<rules::Vec> piece;

  // Whether it is in every part the Outcome that `judge_move` gives for this turn.
  [[nodiscard]] bool is_of(const PlayedTurn& turn, const rules::Move& move) const;
  // What a robot is said to have played.
  [[nodiscard]] rules::Try solution() const;
};

struct RecordedMove {
  int turn = 0;
  std::string_view level_id;
  std::optional<rules::Move> move;
  RecordedOutcome outcome;
  Time time;
  std::string_view run_id;
};

struct RecordedLevel {
  DealtLevel dealt;
  int rules_version = 0;
  bool has_puzzle = false;
};

struct RecordedEntry {
  v1::Entry entry;
  int start_tries = 0;
  std::vector<RecordedMove> moves;
  std::vector<RecordedLevel> levels;
  std::string_view chain;
};

// Each takes a whole line of its kind. The entry's views last until this thread reads another.
wire::Parsed<RecordedEntry> read_entry_line(const std::string& line);
wire::Parsed<RecordedLevel> read_level_line(const std::string& line);

}  // namespace stonecutter::evidence
