#include "wire/codec/message_file.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include <tl/expected.hpp>

#include "wire/codec/json.h"
#include "wire/text_file.h"

namespace stonecutter::wire {
namespace {

constexpr auto kNowhere = std::string_view::npos;

// No import could take a larger one.
constexpr std::size_t kLargestMessage = std::size_t{16} << 20;
// The largest file has room for fewer of each than this, as the commands print them.
constexpr std::size_t kMostMessages = 1'000'000;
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
    ++messages;
    last_message = at;
  }

  [[nodiscard]] bool is_past_a_limit() const {
    return messages > kMostMessages || objects > kMostObjects || last_is_too_large;
  }

  std::size_t messages = 0;
  std::size_t objects = 0;
  std::size_t depth = 0;
  std::size_t last_message = 0;  // Where it begins.
  bool last_is_too_large = false;
};

// Line ends are kept, so that everything stays on its line.
void blank(std::span<char> bytes) {
  std::ranges::replace_if(bytes, [](char byte) { return byte != '\n'; }, ' ');
}

// Blanks each comment, and each comma that follows the last value of a list or an object. It stops
// at a limit, so that a file which is past one is refused before any message is read.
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
    tally.last_is_too_large = tally.depth > 0 && end - tally.last_message > kLargestMessage;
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

// Reads the messages of a text that has been blanked, in their order.
class MessageCursor {
 public:
  MessageCursor(const MessageFile& file, std::string_view text) : file_(&file), text_(text) {}

  // Reads the one that begins at `at`, and moves that to its end. Returns its place.
  tl::expected<std::string, std::string> read(std::size_t& at, std::size_t number,
                                              google::protobuf::Message& message) {
    const std::string ordinal = ": " + file_->noun + " " + std::to_string(number);
    std::string place = line_at(at) + ordinal;
    const std::string_view room = text_.substr(at, kLargestMessage);
    const std::string_view json = room.substr(0, skip_object(room, 0));
    message.Clear();
    if (const auto wrong = read_json(json, message, Source::kFile)) {
      if (json.size() == kLargestMessage && wrong->fault.problem.ends_with("incomplete JSON"))
        return tl::unexpected(place + ": is larger than the limit of 16 MiB");
      const std::size_t stop = at + wrong->offset;
      const std::string near = wrong->fault.field.empty() ? " at " + rest_of_line(text_, stop) : "";
      return tl::unexpected(line_at(stop) + ordinal + ": " + wrong->fault.describe() + near);
    }
    at += json.size();
    return place;
  }

  // Such as "pack.json:12". The offset must not go back.
  std::string line_at(std::size_t offset) {
    line_ += std::ranges::count(text_.substr(counted_, offset - counted_), '\n');
    counted_ = offset;
    return file_->name + ":" + std::to_string(line_);
  }

 private:
  const MessageFile* file_;
  std::string_view text_;
  std::size_t counted_ = 0;
  std::ptrdiff_t line_ = 1;
};

}  // namespace

std::optional<std::string> for_each_filed_message(MessageFile file,
                                                  google::protobuf::Message& message,
                                                  const std::function<bool(std::string)>& take) {
  const std::string& name = file.name;
  auto decoded = decode_text(std::move(file.bytes));
  if (!decoded) return name + ": " + decoded.error();
  Tally tally = blank_and_count(*decoded);
  const std::string_view text = *decoded;
  if (tally.messages > kMostMessages)
    return name + ": holds more than the limit of 1,000,000 " + file.noun + "s; split it";
  if (tally.objects > kMostObjects)
    return name + ": holds more than the limit of 16,000,000 JSON objects; split it";
  if (tally.last_is_too_large) {
    // It may be only that a brace is missing, which reading it shows.
    const auto place = MessageCursor(file, text).read(tally.last_message, tally.messages, message);
    if (!place) return place.error();
  }

  MessageCursor cursor(file, text);
  std::size_t messages = 0;
  bool in_array = false;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n,", at)) != kNowhere;) {
    if (text[at] == (in_array ? ']' : '[')) {
      in_array = !in_array;
      ++at;
      continue;
    }
    if (text[at] != '{') {
      return cursor.line_at(at) + ": expected a " + file.noun +
             ", which begins with {, but found " + rest_of_line(text, at);
    }
    auto place = cursor.read(at, ++messages, message);
    if (!place) return place.error();
    if (!take(std::move(*place))) return std::nullopt;
  }
  if (in_array) return name + ": the array never closes with ]; is the file cut short?";
  if (messages == 0) return name + ": holds no " + file.noun;
  return std::nullopt;
}

}  // namespace stonecutter::wire
