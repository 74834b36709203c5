#include "wire/codec/level_file.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "wire/codec/json.h"
#include "wire/text_file.h"

namespace stonecutter::wire {
namespace {

constexpr auto kNowhere = std::string_view::npos;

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

// The length of the comment or invisible character that `rest` begins with, if it does.
std::size_t ignorable_length(std::string_view rest) {
  if (rest.starts_with("//") || rest.starts_with('#'))
    return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) {
    const std::size_t end = rest.find("*/", 2);
    return end == kNowhere ? 0 : end + 2;
  }
  for (const std::string_view invisible : kInvisibles) {
    if (rest.starts_with(invisible)) return invisible.size();
  }
  return 0;
}

// Overwrites them with spaces, so that everything stays on its line.
void blank_comments(std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = at + ignorable_length(std::string_view(text).substr(at));
    if (end == at) at = text[at] == '"' ? skip_string(text, at) : at + 1;
    for (; at < end; ++at) {
      if (text[at] != '\n') text[at] = ' ';
    }
  }
}

// Likewise each comma that follows the last value of a list or an object.
void blank_trailing_commas(std::string& text) {
  std::size_t comma = kNowhere;
  char last = '[';
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n", at)) != kNowhere;) {
    const char next = text[at];
    if (comma != kNowhere && (next == ']' || next == '}')) text[comma] = ' ';
    comma = next == ',' && last != '[' && last != '{' ? at : kNowhere;
    last = next;
    at = next == '"' ? skip_string(text, at) : at + 1;
  }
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

}  // namespace

tl::expected<std::vector<FiledLevel>, std::string> read_level_file(const std::string& name,
                                                                   std::string bytes) {
  auto decoded = decode_text(std::move(bytes));
  if (!decoded) return tl::unexpected(name + ": " + decoded.error());
  blank_comments(*decoded);
  blank_trailing_commas(*decoded);
  const std::string_view text = *decoded;

  std::vector<FiledLevel> levels;
  std::size_t counted = 0;
  std::ptrdiff_t line = 1;
  const auto line_at = [&](std::size_t offset) {
    line += std::ranges::count(text.substr(counted, offset - counted), '\n');
    counted = offset;
    return name + ":" + std::to_string(line);
  };
  bool in_array = false;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n,", at)) != kNowhere;) {
    if (text[at] == (in_array ? ']' : '[')) {
      in_array = !in_array;
      ++at;
      continue;
    }
    if (text[at] != '{') {
      return tl::unexpected(line_at(at) + ": expected a level, which begins with {, but found " +
                            rest_of_line(text, at));
    }
    const std::string ordinal = ": level " + std::to_string(levels.size() + 1);
    FiledLevel& filed = levels.emplace_back(FiledLevel{{}, line_at(at) + ordinal});
    const std::size_t end = skip_object(text, at);
    if (const auto wrong = read_json(text.substr(at, end - at), filed.level, Source::kFile)) {
      const std::size_t stop = at + wrong->offset;
      const std::string near = wrong->fault.field.empty() ? " at " + rest_of_line(text, stop) : "";
      return tl::unexpected(line_at(stop) + ordinal + ": " + wrong->fault.describe() + near);
    }
    at = end;
  }
  if (in_array)
    return tl::unexpected(name + ": the array never closes with ]; is the file cut short?");
  if (levels.empty()) return tl::unexpected(name + ": holds no level");
  return levels;
}

}  // namespace stonecutter::wire
