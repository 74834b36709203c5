#include "evidence/verify/line_limits.h"

#include <algorithm>
#include <string>
#include <vector>

#include "wire/text_file.h"

namespace stonecutter::evidence {
namespace {

// A line has no room for this many moves, but it has for millions of "{}", each a large value.
constexpr std::size_t kLongestList = 500'000;
// Nor for this many of the smallest item that a server writes, {"x":0,"y":0}.
constexpr std::size_t kMostItems = 5'000'000;
// An entry goes ten deep.
constexpr std::size_t kDeepest = 32;
// A header, the largest of these, takes a few KiB.
constexpr std::size_t kLargestMessage = std::size_t{1} << 20;
// Room for the longest list of ids.
constexpr std::size_t kLargestIdList = std::size_t{16} << 20;

// A list or an object that has begun and not ended.
struct Container {
  bool is_list;
  std::size_t commas = 0;
  std::string_view member;  // Of an object, the one being read.
};

// Of the innermost.
std::string path_of(const std::vector<Container>& open) {
  std::string path;
  for (std::size_t i = 0; i + 1 < open.size(); ++i) {
    path += open[i].is_list ? rules::element("", open[i].commas)
                            : (path.empty() ? "" : ".") + wire::excerpt(open[i].member);
  }
  return path;
}

// What is between the quote at `at` and the one that closes it.
std::string_view string_at(std::string_view line, std::size_t at) {
  std::size_t end = at + 1;
  while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2U : 1U;
  return line.substr(at + 1, end - at - 1);
}

}  // namespace

rules::Check check_lists(std::string_view line) {
  // An item and its comma take two bytes.
  if (line.size() <= 2 * kLongestList) return std::nullopt;
  std::vector<Container> open;
  std::string_view last_string;
  std::size_t items = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char next = line[at];
    if (next == '"') {
      last_string = string_at(line, at);
      at += last_string.size() + 1;
    } else if (next == '[' || next == '{') {
      open.push_back({next == '['});
      if (open.size() > kDeepest) return rules::Fault{"", "it is nested past the limit of 32 deep"};
    } else if (open.empty()) {
      continue;
    } else if (next == ']' || next == '}') {
      open.pop_back();
    } else if (next == ':') {
      open.back().member = last_string;
    } else if (next == ',') {
      if (++open.back().commas >= kLongestList)
        return rules::Fault{path_of(open), "is longer than the limit of 500,000"};
      if (open.back().is_list && ++items > kMostItems)
        return rules::Fault{"", "its lists hold more than the limit of 5,000,000 items in all"};
    }
  }
  return std::nullopt;
}

rules::Check check_message_size(std::string_view line, std::string_view kind) {
  if (line.size() <= kLargestMessage) return std::nullopt;
  if (kind != "playerIds" && kind != "player_ids")
    return rules::Fault{"", "it is longer than the limit of 1 MiB for a line of its kind"};
  // Within strings too: no id has these, and protobuf has its own idea of where a string ends.
  const auto begins_value = [](char byte) { return byte == ',' || byte == '[' || byte == '{'; };
  constexpr std::size_t kObjectsAroundList = 2;
  if (line.size() > kLargestIdList || static_cast<std::size_t>(std::ranges::count_if(
                                          line, begins_value)) > kLongestList + kObjectsAroundList)
    return rules::Fault{"playerIds.ids", "is longer than the limit of 500,000, or of 16 MiB"};
  return std::nullopt;
}

}  // namespace stonecutter::evidence
