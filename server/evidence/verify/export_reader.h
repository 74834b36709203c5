#pragma once

#include <string_view>

#include "rules/run/mode.h"
#include "wire/game_codec.h"

namespace stonecutter::evidence {

namespace strict_json {
struct Value;
}

// Reads a game's own parts of an export straight into its values. By way of messages that would
// take several times as long as judging the moves. Each method throws strict_json::Malformed at
// anything but the expected form. Any thread may call it.
class ExportReader {
 public:
  using Value = strict_json::Value;
  using Detail = rules::Verdict::Detail;

  // The codec must outlive it.
  explicit ExportReader(const wire::GameCodec& codec)
      : codec_(&codec), puzzle_member_(codec.puzzle_field()), try_member_(codec.try_field()) {}
  virtual ~ExportReader() = default;

  [[nodiscard]] const wire::GameCodec& codec() const { return *codec_; }
  [[nodiscard]] const rules::Game& game() const { return codec_->game(); }
  [[nodiscard]] std::string_view puzzle_member() const { return puzzle_member_; }
  [[nodiscard]] std::string_view try_member() const { return try_member_; }

  // Not yet tidied. It has no game if it says that it is of another.
  [[nodiscard]] virtual rules::Puzzle read_puzzle(const Value& value) const = 0;
  [[nodiscard]] virtual rules::Try read_try(const Value& value) const = 0;
  // For a try as a player sent it, as the codec does. What the server played is always spelt out.
  virtual void fill_in_defaults(rules::Try&) const {}

  // What an outcome records before any of its members is read.
  [[nodiscard]] virtual Detail blank_detail() const = 0;
  // False if this member of an outcome is not the game's.
  virtual bool read_detail(std::string_view member, const Value& value, Detail& detail) const = 0;
  // Whether that is what the verdict gives.
  [[nodiscard]] virtual bool matches(const Detail& recorded, const rules::Verdict& verdict) const {
    return recorded == verdict.detail;
  }

  // The version of the rules that an outcome says judged its try.
  [[nodiscard]] virtual int version_in(const Detail&) const { return game().version(); }

 private:
  const wire::GameCodec* codec_;
  std::string_view puzzle_member_;
  std::string_view try_member_;
};

inline constexpr int kNewestExportFormat = 2;

// Format 1 can gain no member, so playlists and every later game have format 2.
inline int export_format_of(const rules::Game& game, rules::Mode mode) {
  return game.format1_number() > 0 && mode != rules::Mode::kPlaylist ? 1 : 2;
}

}  // namespace stonecutter::evidence
