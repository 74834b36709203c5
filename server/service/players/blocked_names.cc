#include "service/players/blocked_names.h"

#include <sstream>
#include <vector>

#include <utf8proc.h>

#include "service/support/unicode_text.h"

namespace stonecutter::service {
namespace {

enum class CharacterKind : std::uint8_t { kSpace, kLetter, kDigit, kSymbol };

CharacterKind kind_of(char32_t point) {
  const std::string_view category = utf8proc_category_string(static_cast<utf8proc_int32_t>(point));
  if (category[0] == 'L' || category[0] == 'M') return CharacterKind::kLetter;
  if (category[0] == 'N') return CharacterKind::kDigit;
  // Hyphens and underscores stand for spaces.
  if (category[0] == 'Z' || category == "Cc" || category == "Pd" || category == "Pc")
    return CharacterKind::kSpace;
  return CharacterKind::kSymbol;
}

unsigned bit_for(bool begins_inside, bool ends_inside) {
  return 1U << ((begins_inside ? 2U : 0U) + (ends_inside ? 1U : 0U));
}

}  // namespace

// A folded text without its spaces, and where its words begin and end.
struct BlockedNames::Spelling {
  Spelling(std::string_view text, bool with_symbols) {
    using enum CharacterKind;
    CharacterKind last = kSpace;
    for (const char32_t point : code_points(folded(text))) {
      const CharacterKind kind = kind_of(point);
      if (kind != kSpace && (with_symbols || kind != kSymbol)) {
        characters += point;
        inside_word.push_back(kind == last && kind != kSymbol);
      }
      last = kind;
    }
    inside_word.push_back(false);
  }

  std::u32string characters;
  std::vector<bool> inside_word;  // Of the place before each character, and of the end.
};

tl::expected<BlockedNames, BlockedNames::BadLine> BlockedNames::parse(std::string_view text) {
  BlockedNames list;
  std::istringstream lines{std::string(text)};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::u32string entry = Spelling(line, true).characters;
    if (entry.empty() || entry.front() == '#') continue;
    const std::size_t first = entry.find_first_not_of('*');
    if (first == std::u32string::npos)
      return tl::unexpected(BadLine{number, "an entry of stars alone would block every name"});
    const std::size_t last = entry.find_last_not_of('*');
    const bool open_start = first > 0;
    const bool open_end = last + 1 < entry.size();
    list.entries_[entry.substr(first, last + 1 - first)] |=
        bit_for(false, false) | bit_for(open_start, false) | bit_for(false, open_end) |
        bit_for(open_start, open_end);
  }
  return list;
}

// Symbols may be part of an entry, or stand between its letters.
bool BlockedNames::blocks(std::string_view name) const {
  for (const bool with_symbols : {true, false}) {
    const Spelling spelling(name, with_symbols);
    for (std::size_t first = 0; first < spelling.characters.size(); ++first) {
      if (has_entry_at(spelling, first)) return true;
    }
  }
  return false;
}

bool BlockedNames::has_entry_at(const Spelling& name, std::size_t first) const {
  for (std::size_t end = first + 1; end <= name.characters.size(); ++end) {
    const auto part = std::u32string_view(name.characters).substr(first, end - first);
    const auto next = entries_.lower_bound(part);
    if (next == entries_.end() || !next->first.starts_with(part)) break;
    if (next->first == part &&
        (next->second & bit_for(name.inside_word[first], name.inside_word[end])) != 0)
      return true;
  }
  return false;
}

}  // namespace stonecutter::service
