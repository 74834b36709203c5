#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/chain.h"
#include "evidence/verify/export_reader.h"
#include "rules/run/turn.h"
#include "stonecutter/v1/leaderboard_service.pb.h"

// An export's entries and levels as the rules' own values. Nothing here has been checked but its
// form.
namespace stonecutter::evidence {

// A Move message.
struct RecordedChoice {
  bool given = false;
  std::optional<rules::Move> move;  // Nothing if it holds none of this game.
};

struct RecordedOutcome {
  bool won = false;
  int points = 0;
  RecordedChoice played;  // Not given where it is the move itself.
  rules::Verdict::Detail detail;
  bool tells_of_another_game = false;

  // Whether it is in every part the Outcome that the server gives for this turn.
  [[nodiscard]] bool is_of(const rules::PlayedTurn& turn, const rules::Move& move,
                           const ExportReader& reader) const;
  // What a robot is said to have played. Empty if that is no try.
  [[nodiscard]] const rules::Try& solution() const;
};

struct RecordedMove {
  int turn = 0;
  std::string_view level_id;
  RecordedChoice sent;
  RecordedOutcome outcome;
  Time time;
  std::string_view run_id;
};

struct RecordedLevel {
  DealtLevel dealt;  // Its puzzle has no game unless it is of this one.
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
wire::Parsed<RecordedEntry> read_entry_line(const std::string& line, const ExportReader& reader);
wire::Parsed<RecordedLevel> read_level_line(const std::string& line, const ExportReader& reader);

}  // namespace stonecutter::evidence
