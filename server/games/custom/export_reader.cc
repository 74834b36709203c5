#include "games/custom/export_reader.h"

#include "evidence/verify/strict_json.h"

namespace stonecutter::custom {

namespace {

using namespace evidence::strict_json;

// The wording of a detail is no part of a verdict, and may change.
struct RecordedDetail {
  int percent = 0;
  int version = 0;

  friend bool operator==(const RecordedDetail&, const RecordedDetail&) = default;
};

}  // namespace

rules::Puzzle TextReader::read_puzzle(const Value& value) const {
  std::string_view game_name;
  std::string text;
  read_object(value, Member{"gameName", game_name}, Member{"text", text});
  return game_name == game_->name() ? game_->puzzle_of(std::move(text)) : rules::Puzzle();
}

rules::Try TextReader::read_try(const Value& value) const {
  std::string text;
  read_object(value, Member{"text", text});
  return try_of(std::move(text));
}

TextReader::Detail TextReader::blank_detail() const { return Detail::holding(RecordedDetail()); }

bool TextReader::read_detail(std::string_view member, const Value& value, Detail& detail) const {
  const auto read_custom = [&](Value own) {
    std::string_view words;
    auto& [percent, version] = detail.as<RecordedDetail>();
    read_object(own, Member{"percent", percent}, Member{"detail", words},
                Member{"rulesVersion", version});
  };
  return read_member(member, value, Member{"custom", read_custom});
}

bool TextReader::matches(const Detail& recorded, const rules::Verdict& verdict) const {
  return recorded.as<RecordedDetail>().percent == percent_earned(verdict);
}

int TextReader::version_in(const Detail& recorded) const {
  return recorded.as<RecordedDetail>().version;
}

}  // namespace stonecutter::custom
