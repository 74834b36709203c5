#include "wire/codec/level_file.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "wire/codec/json.h"
#include "wire/text_file.h"

namespace stonecutter::wire {
namespace {

constexpr auto kNowhere = std::string_view::npos;

// No import could take a larger one.
constexpr std::size_t kLargestLevel = std::size_t{16} << 20;
// The largest file has room for fewer of each than this, as the commands print them.
constexpr std::size_t kMostLevels = 1'000'000;
constexpr std::size_t kMostObjects = 16'000'000;

// Marks left by joining files, the no-break space of pasted text, and DOS's end of file.
constexpr std::array<std::string_view, 3> kInvisibles{kByteOrderMark, "\xC2\xA0", "\x1A"};

// Just past the string that opens at `at`, or the end of its line if it never closes.
std::size_t skip_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return std::min(at, text.size());
}

// The length of the comment or invisible character that `rest` begins with, if it does. kNowhere
// for a comment that never ends.
std::size_t ignorable_length(std::string_view rest) {
  if (rest.starts_with("//") || rest.starts_with('#'))
    return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) {
    const std::size_t end = rest.find("*/", 2);
    return end == kNowhere ? kNowhere : end + 2;
  }
  for (const std::string_view invisible : kInvisibles) {
    if (rest.starts_with(invisible)) return invisible.size();
  }
  return 0;
}

// A quick test, since it is made of every byte.
bool may_begin_ignorable(char byte) {
  return byte < ' ' || byte > '~' || byte == '/' || byte == '#';
}

// What a file holds, as far as it has been read.
struct Tally {
  void count(char next, std::size_t at) {
    if (next == '}' && depth > 0) --depth;
    if (next != '{') return;
    ++objects;
    if (depth++ > 0) return;
    ++levels;
    last_level = at;
  }

  [[nodiscard]] bool is_past_a_limit() const {
    return levels > kMostLevels || objects > kMostObjects || last_is_too_large;
  }

  std::size_t levels = 0;
  std::size_t objects = 0;
  std::size_t depth = 0;
  std::size_t last_level = 0;  // Where it begins.
  bool last_is_too_large = false;
};

// Line ends are kept, so that everything stays on its line.
void blank(std::span<char> bytes) {
  std::ranges::replace_if(bytes, [](char byte) { return byte != '\n'; }, ' ');
}

// Blanks each comment, and each comma that follows the last value of a list or an object. It stops
// at a limit, so that a file which is past one is refused before any level is read.
Tally blank_and_count(std::string& text) {
  Tally tally;
  std::size_t comma = kNowhere;
  char last = '[';
  for (std::size_t at = 0; at < text.size() && !tally.is_past_a_limit();) {
    const char next = text[at];
    if (next == ' ' || next == '\t' || next == '\n') {
      ++at;
      continue;
    }
    const std::size_t ignorable =
        may_begin_ignorable(next) ? ignorable_length(std::string_view(text).substr(at)) : 0;
    // Reading will stop here too.
    if (ignorable == kNowhere) break;
    if (ignorable > 0) {
      blank(std::span(text).subspan(at, ignorable));
      at += ignorable;
      continue;
    }
    if (comma != kNowhere && (next == ']' || next == '}')) text[comma] = ' ';
    comma = next == ',' && last != '[' && last != '{' ? at : kNowhere;
    last = next;
    const std::size_t end = next == '"' ? skip_string(text, at) : at + 1;
    tally.last_is_too_large = tally.depth > 0 && end - tally.last_level > kLargestLevel;
    tally.count(next, at);
    at = end;
  }
  return tally;
}

// Just past the brace that closes the object at `at`, or the end of the text.
std::size_t skip_object(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size();) {
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && --depth == 0) return at + 1;
    at = text[at] == '"' ? skip_string(text, at) : at + 1;
  }
  return at;
}

std::string rest_of_line(std::string_view text, std::size_t at) {
  return '"' + excerpt(text.substr(at, text.find('\n', at) - at)) + '"';
}

// Reads the levels of a text that has been blanked, in their order.
class LevelCursor {
 public:
  LevelCursor(std::string_view name, std::string_view text) : name_(name), text_(text) {}

  // Reads the level that begins at `at`, and moves that to its end.
  tl::expected<FiledLevel, std::string> read(std::size_t& at, std::size_t number) {
    const std::string ordinal = ": level " + std::to_string(number);
    FiledLevel filed{{}, line_at(at) + ordinal};
    const std::string_view room = text_.substr(at, kLargestLevel);
    const std::string_view json = room.substr(0, skip_object(room, 0));
    if (const auto wrong = read_json(json, filed.level, Source::kFile)) {
      if (json.size() == kLargestLevel && wrong->fault.problem.ends_with("incomplete JSON"))
        return tl::unexpected(filed.place + ": is larger than the limit of 16 MiB");
      const std::size_t stop = at + wrong->offset;
      const std::string near = wrong->fault.field.empty() ? " at " + rest_of_line(text_, stop) : "";
      return tl::unexpected(line_at(stop) + ordinal + ": " + wrong->fault.describe() + near);
    }
    at += json.size();
    return filed;
  }

  // Such as "pack.json:12". The offset must not go back.
  std::string line_at(std::size_t offset) {
    line_ += std::ranges::count(text_.substr(counted_, offset - counted_), '\n');
    counted_ = offset;
    return std::string(name_) + ":" + std::to_string(line_);
  }

 private:
  std::string_view name_;
  std::string_view text_;
  std::size_t counted_ = 0;
  std::ptrdiff_t line_ = 1;
};

}  // namespace

std::optional<std::string> for_each_filed_level(const std::string& name, std::string bytes,
                                                const std::function<bool(FiledLevel)>& take) {
  auto decoded = decode_text(std::move(bytes));
  if (!decoded) return name + ": " + decoded.error();
  Tally tally = blank_and_count(*decoded);
  const std::string_view text = *decoded;
  if (tally.levels > kMostLevels)
    return name + ": holds more than the limit of 1,000,000 levels; split it";
  if (tally.objects > kMostObjects)
    return name + ": holds more than the limit of 16,000,000 JSON objects; split it";
  if (tally.last_is_too_large) {
    // It may be only that a brace is missing, which reading it shows.
    const auto filed = LevelCursor(name, text).read(tally.last_level, tally.levels);
    if (!filed) return filed.error();
  }

  LevelCursor cursor(name, text);
  std::size_t levels = 0;
  bool in_array = false;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n,", at)) != kNowhere;) {
    if (text[at] == (in_array ? ']' : '[')) {
      in_array = !in_array;
      ++at;
      continue;
    }
    if (text[at] != '{') {
      return cursor.line_at(at) + ": expected a level, which begins with {, but found " +
             rest_of_line(text, at);
    }
    auto filed = cursor.read(at, ++levels);
    if (!filed) return filed.error();
    if (!take(std::move(*filed))) return std::nullopt;
  }
  if (in_array) return name + ": the array never closes with ]; is the file cut short?";
  if (levels == 0) return name + ": holds no level";
  return std::nullopt;
}

tl::expected<std::vector<FiledLevel>, std::string> read_level_file(const std::string& name,
                                                                   std::string bytes) {
  std::vector<FiledLevel> levels;
  const auto error = for_each_filed_level(name, std::move(bytes), [&](FiledLevel filed) {
    levels.push_back(std::move(filed));
    return true;
  });
  if (error) return tl::unexpected(*error);
  return levels;
}

}  // namespace stonecutter::wire
